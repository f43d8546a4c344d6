// util.inspect: any value as text, in the form that Node prints.
"use strict";

const { arrangeInRows, fitsOnOneLine } = require("internal/layout");
const { classOf } = native;

const custom = Symbol.for("nodejs.util.inspect.custom");

// A longer array is shown without its named properties, which are found by listing every index.
const longestListed = 100_000;

const defaultOptions = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
};

const colors = { reset: [0, 0], bold: [1, 22], dim: [2, 22], italic: [3, 23], underline: [4, 24] };
Object.assign(colors, { inverse: [7, 27], strikethrough: [9, 29], gray: [90, 39], grey: [90, 39] });
["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"].forEach((name, i) => {
  colors[name.toLowerCase()] = [30 + i, 39];
  colors[`${name.toLowerCase()}Bright`] = [90 + i, 39];
  colors[`bg${name}`] = [40 + i, 49];
  colors[`bg${name}Bright`] = [100 + i, 49];
});

const styles = {
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
};

function paint(text, style) {
  const codes = colors[styles[style]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

const shortEscapes = { "\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\\": "\\" };

function quote(text) {
  const isFree = (mark) => !text.includes(mark) && !(mark === "`" && text.includes("${"));
  const mark = ["'", '"', "`"].find(isFree) ?? "'";
  const escaped = text.replace(/[\0-\x1f\x7f-\x9f\\'\ud800-\udfff]/gu, (character) => {
    if (character === "'") return mark === "'" ? "\\'" : "'";
    const code = character.charCodeAt(0).toString(16).padStart(2, "0");
    const numeric = code.length > 2 ? `u${code}` : `x${code.toUpperCase()}`;
    return `\\${shortEscapes[character] ?? numeric}`;
  });
  return mark + escaped + mark;
}

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const isIndex = (key) =>
  typeof key === "string" && String(key >>> 0) === key && key !== "4294967295";
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

function isInstance(object, Class) {
  try {
    return object instanceof Class;
  } catch {
    return false;
  }
}

function isRevoked(proxy) {
  try {
    Array.isArray(proxy);
    return false;
  } catch {
    return true;
  }
}

// Null if it has no prototype.
function constructorNameOf(object) {
  for (let holder = object; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const Class = Object.getOwnPropertyDescriptor(holder, "constructor")?.value;
    if (typeof Class === "function" && Class.name !== "" && isInstance(object, Class)) {
      return String(Class.name);
    }
  }
  const prototype = Object.getPrototypeOf(object);
  if (prototype === null) return null;
  return `Object <${inspect(prototype, { depth: -1, customInspect: false })}>`;
}

// What an object is called: "Point", "Map(2)", "Object [Generator]", "[Object: null prototype]".
class Title {
  constructor(object, showHidden) {
    this.name = constructorNameOf(object);
    const tag = object[Symbol.toStringTag];
    const isListed = (showHidden ? Object.hasOwn : isEnumerable)(object, Symbol.toStringTag);
    this.tag = typeof tag === "string" && !isListed ? tag : "";
  }

  text(kind, size) {
    const sized = size === undefined ? "" : `(${size})`;
    const base = this.name === null ? `[${kind}${sized}: null prototype]` : this.name + sized;
    return this.tag === "" || (this.name ?? kind).includes(this.tag)
      ? base
      : `${base} [${this.tag}]`;
  }

  isJust(name) {
    return this.name === name && this.tag === "";
  }
}

function describeFunction(callable, title) {
  const source = Function.prototype.toString.call(callable);
  const name = typeof callable.name === "string" ? callable.name : "";
  if (/^class\b(?!\s*\()/.test(source) && source.endsWith("}")) {
    const parent = Object.getPrototypeOf(callable)?.name;
    const ownName = (Object.hasOwn(callable, "name") && name) || "(anonymous)";
    return `[class ${ownName}${parent ? ` extends ${parent}` : ""}]`;
  }
  const isBuiltinKind = /^(Async)?(Generator)?Function$/.test(title.name);
  const kind = isBuiltinKind
    ? title.name
    : title.name === null
      ? "Function (null prototype)"
      : "Function";
  const base = `[${kind}${name === "" ? " (anonymous)" : `: ${name}`}]`;
  return isBuiltinKind || title.name === null ? base : `${base} ${title.name}`;
}

function describeError(error, title) {
  const { stack, name, message } = error;
  let text =
    typeof stack === "string" && stack !== "" ? stack : Error.prototype.toString.call(error);
  // A subclass that sets no `name` is shown by its own name all the same.
  if (title.name?.endsWith("Error") && typeof name === "string" && text.startsWith(name)) {
    if (!name.includes(title.name) && [":", "\n", undefined].includes(text[name.length])) {
      const shown = title.name.includes(name) ? title.name : `${title.name} [${name}]`;
      text = shown + text.slice(name.length);
    }
  }
  const messageEnd = typeof message === "string" ? text.indexOf(message) + message.length : 0;
  return text.includes("\n    at", messageEnd) ? text : `[${text}]`;
}

// Each `#shape...` method says how an object is shown: a `label` that is enough if there is nothing
// else, or an `opening`, and the `contents` that come before its properties.
class Inspector {
  #options;
  #path = [];
  #cycles = new Map();
  #indent = 0;
  #lastLevel = 0; // of the object that was last opened

  constructor(options) {
    this.#options = options;
    this.style = options.colors ? paint : (text) => text;
  }

  show(value, level, indent = 0) {
    this.#indent += indent;
    const text =
      Object(value) === value ? this.#showObject(value, level) : this.#showPrimitive(value);
    this.#indent -= indent;
    return text;
  }

  #showPrimitive(value) {
    if (typeof value === "string") return this.#showString(value);
    if (typeof value === "bigint") return this.style(`${value}n`, "bigint");
    return this.style(
      Object.is(value, -0) ? "-0" : String(value),
      value === null ? "null" : typeof value,
    );
  }

  #showString(whole) {
    const { maxStringLength, breakLength, compact } = this.#options;
    const text = whole.slice(0, maxStringLength);
    const rest = text === whole ? "" : `... ${count(whole.length - text.length, "more character")}`;
    const isLong = compact !== true && text.length > Math.max(16, breakLength - this.#indent - 4);
    const lines = isLong ? text.split(/(?<=\n)/) : [text];
    const separator = ` +\n${" ".repeat(this.#indent + 2)}`;
    return lines.map((line) => this.style(quote(line), "string")).join(separator) + rest;
  }

  #indented(text) {
    return text.replaceAll("\n", `\n${" ".repeat(this.#indent)}`);
  }

  #showObject(object, level) {
    if (classOf(object) === "Proxy" && isRevoked(object))
      return this.style("<Revoked Proxy>", "special");
    const options = this.#options;
    const method = options.customInspect ? object[custom] : undefined;
    if (
      typeof method === "function" &&
      method !== inspect &&
      object.constructor?.prototype !== object
    ) {
      const depth = options.depth - level;
      const shown = method.call(object, depth, { ...options, depth, stylize: this.style }, inspect);
      if (Object(shown) !== shown) return this.#indented(String(shown));
      if (shown !== object) return this.show(shown, level);
    }
    if (this.#path.includes(object)) {
      if (!this.#cycles.has(object)) this.#cycles.set(object, this.#cycles.size + 1);
      return this.style(`[Circular *${this.#cycles.get(object)}]`, "special");
    }

    const title = new Title(object, options.showHidden);
    const shape = this.#shapeOf(object, title, level + 1);
    const keys = shape.keys ?? this.#keysOf(object);
    if (keys.length === 0 && shape.contents === undefined) {
      return shape.label ?? `${shape.opening}${shape.isList ? "]" : "}"}`;
    }
    if (level > options.depth) {
      const text = title.text(Array.isArray(object) ? "Array" : "Object");
      return this.style(title.name === null ? text : `[${text}]`, "special");
    }

    this.#path.push(object);
    this.#lastLevel = level;
    const contents = shape.contents?.() ?? [];
    const properties = keys.map((key) => this.#showProperty(object, key, level + 1));
    this.#path.pop();

    const { sorted } = options;
    const parts = [...contents, ...properties];
    if (sorted && !shape.isList) parts.sort(sorted === true ? undefined : sorted);
    const mark = this.#cycles.has(object)
      ? this.style(`<ref *${this.#cycles.get(object)}>`, "special")
      : "";
    return this.#join(object, shape, [mark, shape.label].filter(Boolean).join(" "), parts, level);
  }

  #join(object, { opening = "{", isList }, label, parts, level) {
    const options = this.#options;
    const start = label === "" ? opening : `${label} ${opening}`;
    const closing = isList ? "]" : "}";
    let lines = parts;
    let isFlat = options.compact === true && fitsOnOneLine(parts, 0, options);
    if (typeof options.compact === "number" && options.compact >= 1) {
      if (isList && parts.length > 6) {
        const isNumeric = (_, i) => typeof object[i] === "number" || typeof object[i] === "bigint";
        lines = arrangeInRows(parts, options, this.#indent, parts.every(isNumeric));
      }
      const used = parts.length + this.#indent + opening.length + label.length + 10;
      isFlat = lines === parts && this.#lastLevel - level < options.compact;
      isFlat &&= !label.includes("\n") && fitsOnOneLine(parts, used, options);
    }
    if (isFlat) return `${start} ${parts.join(", ")} ${closing}`;
    const newline = `\n${" ".repeat(this.#indent)}`;
    return `${start}${newline}  ${lines.join(`,${newline}  `)}${newline}${closing}`;
  }

  #keysOf(object) {
    if (this.#options.showHidden) return Reflect.ownKeys(object);
    const symbols = Object.getOwnPropertySymbols(object).filter((key) => isEnumerable(object, key));
    return [...Object.keys(object), ...symbols];
  }

  #showSlot(object, key, level) {
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {
      value: object[key],
    };
    if (!get && !set) return this.show(value, level, 2);
    const label = [get && "Getter", set && "Setter"].filter(Boolean).join("/");
    if (!get || !this.#options.getters) return this.style(`[${label}]`, "special");
    const current = get.call(object);
    const shown = this.show(current, level, 2);
    return Object(current) === current ? `[${label}] ${shown}` : `[${label}: ${shown}]`;
  }

  #showProperty(object, key, level) {
    let name = key;
    if (typeof key === "symbol") name = this.style(String(key), "symbol");
    else if (key === "__proto__") name = "['__proto__']";
    else if (!/^[a-zA-Z_]\w*$/.test(key)) name = this.style(quote(key), "string");
    if (!isEnumerable(object, key)) name = `[${typeof key === "symbol" ? name : key}]`;
    return `${name}: ${this.#showSlot(object, key, level)}`;
  }

  // The first of some items, and a count of the rest.
  #showSome(items, total, showItem) {
    const parts = [];
    for (const item of items) {
      if (parts.length >= this.#options.maxArrayLength) break;
      parts.push(showItem(item));
    }
    if (total > parts.length) parts.push(`... ${count(total - parts.length, "more item")}`);
    return parts;
  }

  #showElements(array, indices, level) {
    const parts = [];
    let next = 0;
    for (let i = 0; next < array.length && parts.length < this.#options.maxArrayLength;) {
      const present = i < indices.length ? Number(indices[i]) : array.length;
      if (present > next) {
        parts.push(this.style(`<${count(present - next, "empty item")}>`, "undefined"));
        next = present;
      } else {
        parts.push(this.#showSlot(array, next++, level));
        i++;
      }
    }
    if (next < array.length) parts.push(`... ${count(array.length - next, "more item")}`);
    return parts;
  }

  #keysOfList(list) {
    const { maxArrayLength } = this.#options;
    if (list.length <= Math.max(longestListed, maxArrayLength)) return this.#keysOf(list);
    const shown = Array.from({ length: maxArrayLength }, (_, i) => String(i));
    return shown.every((key) => Object.hasOwn(list, key)) ? shown : this.#keysOf(list);
  }

  #shapeOfList(list, opening, level) {
    const all = this.#keysOfList(list);
    const end = all.findLastIndex(isIndex) + 1;
    const contents =
      list.length === 0 ? undefined : () => this.#showElements(list, all.slice(0, end), level);
    return { opening, isList: true, keys: all.slice(end), contents };
  }

  #shapeOfTypedArray(array, kind, title) {
    const length = Reflect.get(Uint8Array.prototype, "length", array);
    const opening = `${title.text(kind, length)} [`;
    // A detached one has no contents, and cannot be iterated.
    const items = () => Uint8Array.prototype.values.call(array);
    const contents = () => this.#showSome(items(), length, (item) => this.#showPrimitive(item));
    const keys = length > longestListed ? [] : this.#keysOf(array).slice(length);
    return { opening, isList: true, keys, contents: length === 0 ? undefined : contents };
  }

  #shapeOfCollection(collection, Class, title, level) {
    const size = Reflect.get(Class.prototype, "size", collection);
    const items = Class.prototype[Symbol.iterator].call(collection);
    const showValue = (value) => this.show(value, level, 2);
    const showItem = Class === Set ? showValue : (entry) => entry.map(showValue).join(" => ");
    const contents = size === 0 ? undefined : () => this.#showSome(items, size, showItem);
    return { opening: `${title.text(Class.name, size)} {`, contents };
  }

  #shapeOfError(error, title) {
    const label = describeError(error, title);
    const isInLabel = (key) =>
      ["name", "message", "stack"].includes(key) && label.includes(error[key]);
    const keys = this.#keysOf(error).filter((key) => this.#options.showHidden || !isInLabel(key));
    for (const key of ["cause", "errors", "error", "suppressed"]) {
      if (Object.hasOwn(error, key) && !keys.includes(key)) keys.push(key);
    }
    return { label: this.#indented(label), keys };
  }

  #shapeOfWrapper(wrapper, kind, title) {
    const primitive = globalThis[kind].prototype.valueOf.call(wrapper);
    const subclass = title.name === kind ? "" : ` (${title.name ?? "null prototype"})`;
    const label = this.style(`[${kind}${subclass}: ${inspect(primitive)}]`, kind.toLowerCase());
    return { label, keys: this.#keysOf(wrapper).slice(kind === "String" ? primitive.length : 0) };
  }

  #showBytes(buffer) {
    const label = this.style("[Uint8Contents]", "special");
    if (buffer.detached) return this.style("(detached)", "special");
    return `${label}: <${showHex(new Uint8Array(buffer), this.#options.maxArrayLength)}>`;
  }

  #showPromise(promise, level) {
    const state = native.promiseState(promise);
    if (state === "pending") return this.style("<pending>", "special");
    const result = this.show(native.promiseResult(promise), level, 2);
    return state === "fulfilled" ? result : `${this.style("<rejected>", "special")} ${result}`;
  }

  #showExport(namespace, name, level) {
    try {
      return this.#showProperty(namespace, name, level);
    } catch (error) {
      if (!(error instanceof ReferenceError)) throw error;
      return `${name}: ${this.style("<uninitialized>", "special")}`;
    }
  }

  #shapeOf(object, title, level) {
    const kind = classOf(object);
    const prefix = (name) => (title.isJust(name) ? "" : `${title.text(name)} `);
    const holding = (contents) => ({ opening: `${title.text(kind)} {`, contents });
    const field = (name) => `[${name}]: ${this.show(object[name], level, 2)}`;

    if (typeof object === "function")
      return { label: this.style(describeFunction(object, title), "special") };
    if (Array.isArray(object)) {
      const opening = title.isJust("Array") ? "[" : `${title.text("Array", object.length)} [`;
      return this.#shapeOfList(object, opening, level);
    }
    if (kind.endsWith("Array")) return this.#shapeOfTypedArray(object, kind, title);
    if (kind === "Error" || isInstance(object, Error)) return this.#shapeOfError(object, title);
    switch (kind) {
      case "Arguments":
        return { opening: "[Arguments] {" };
      case "Map":
      case "Set":
        return this.#shapeOfCollection(object, kind === "Map" ? Map : Set, title, level);
      case "RegExp":
        return { label: this.style(prefix(kind) + String(new RegExp(object)), "regexp") };
      case "Date":
        return {
          label: this.style(prefix(kind) + (new Date(object).toJSON() ?? "Invalid Date"), "date"),
        };
      case "Boolean":
      case "Number":
      case "String":
      case "Symbol":
      case "BigInt":
        return this.#shapeOfWrapper(object, kind, title);
      case "ArrayBuffer":
      case "SharedArrayBuffer":
        return holding(() => [this.#showBytes(object), field("byteLength")]);
      case "DataView":
        return holding(() => ["byteLength", "byteOffset", "buffer"].map(field));
      case "Promise":
        return holding(() => [this.#showPromise(object, level)]);
      case "WeakMap":
      case "WeakSet":
        return holding(() => [this.style("<items unknown>", "special")]);
      case "MapIterator":
      case "SetIterator":
        return this.#shapeOfIterator(object, kind.slice(0, 3), level);
      case "Module": {
        const names = Object.getOwnPropertyNames(object);
        return {
          ...holding(() => names.map((name) => this.#showExport(object, name, level))),
          keys: [],
        };
      }
      default:
        return { opening: `${prefix("Object")}{` };
    }
  }

  #shapeOfIterator(iterator, kind, level) {
    const items = native.remainingItems(iterator);
    // Entries are arrays that are made anew each time.
    const yieldsEntries = !Object.is(items[0], native.remainingItems(iterator)[0]);
    const contents = () => this.#showSome(items, items.length, (item) => this.show(item, level, 2));
    return { opening: `[${kind} ${yieldsEntries ? "Entries" : "Iterator"}] {`, contents };
  }
}

// "01 02 ... 3 more bytes"
function showHex(bytes, limit) {
  const shown = bytes.subarray(0, limit);
  const text = shown.toHex().replace(/..(?!$)/g, "$& ");
  return shown.length === bytes.length
    ? text
    : `${text} ... ${count(bytes.length - shown.length, "more byte")}`;
}

// The older form takes showHidden, depth and colors in place of the options.
function inspect(value, given, depth, hasColors) {
  const options = { ...inspect.defaultOptions };
  if (typeof given === "boolean") options.showHidden = given;
  if (depth !== undefined) options.depth = depth;
  if (hasColors !== undefined) options.colors = hasColors;
  if (typeof given === "object") Object.assign(options, given);
  for (const limit of ["depth", "maxArrayLength", "maxStringLength"]) options[limit] ??= Infinity;
  return new Inspector(options).show(value, 0);
}
Object.assign(inspect, { custom, defaultOptions, colors, styles });

module.exports = { inspect, showHex };
