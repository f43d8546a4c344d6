// util.inspect: any value as text, in the form that Node prints.
"use strict";

const { Title, isEnumerable } = require("web/inspect-names");
const { shapeOf } = require("web/inspect-shapes");
const { colors, styles, escapeText, quote, showNumber, count } = require("web/inspect-text");
const { arrangeInRows, fitsOnOneLine, concatenate } = require("web/layout");

const custom = Symbol.for("nodejs.util.inspect.custom");

// Once one level has so many characters, the objects that remain are only named.
const longestLevel = 2 ** 27;
// Indentation grows with the square of the depth, so this holds even where the stack has room.
const deepestLevel = 2000;

const defaultOptions = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

function paint(text, style) {
  const choice = inspect.styles[style];
  if (typeof choice === "function") return choice(text);
  const codes = inspect.colors[choice];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

const isStackOverflow = (error) =>
  error instanceof RangeError && error.message === "Maximum call stack size exceeded";

const isBuiltinPrototype = (object) =>
  Object.hasOwn(object, "constructor") &&
  typeof object.constructor === "function" &&
  Function.prototype.toString.call(object.constructor).includes("[native code]");

class Inspector {
  #given;
  #path = []; // the objects that are open
  #cycles = null;
  #indent = 0;
  #lastLevel = 0; // of the object that was last opened
  #sizes = []; // how much text each level has had
  #lineBreaks = 0; // grows whenever text has one, which spares a search for them

  constructor(given) {
    this.#given = given;
    this.options = { ...given };
    for (const limit of ["depth", "maxArrayLength", "maxStringLength"])
      this.options[limit] = given[limit] ?? Infinity;
    this.style = given.colors ? paint : (given.stylize ?? ((text) => text));
  }

  show(value) {
    return Object(value) === value ? this.#showObject(value) : this.#showPrimitive(value);
  }

  showChild(value, indent = 2) {
    this.#indent += indent;
    const text = this.show(value);
    this.#indent -= indent;
    return text;
  }

  indented(text) {
    if (!text.includes("\n")) return text;
    return text.replaceAll("\n", this.#newline());
  }

  #newline(extra = 0) {
    this.#lineBreaks++;
    return `\n${" ".repeat(this.#indent + extra)}`;
  }

  #showPrimitive(value) {
    const type = value === null ? "null" : typeof value;
    if (type === "string") return this.#showString(value);
    if (type === "symbol") return this.style(this.indented(String(value)), type);
    if (type !== "number" && type !== "bigint") return this.style(String(value), type);
    const digits = showNumber(value, this.options.numericSeparator);
    return this.style(type === "bigint" ? `${digits}n` : digits, type);
  }

  #showString(whole) {
    const { maxStringLength, breakLength, compact } = this.options;
    const text = whole.slice(0, Math.max(maxStringLength, 0));
    const rest = text === whole ? "" : `... ${count(whole.length - text.length, "more character")}`;
    const isLong = compact !== true && text.length > Math.max(16, breakLength - this.#indent - 4);
    const lines = isLong ? text.split(/(?<=\n)/) : [text];
    const separator = lines.length > 1 ? ` +${this.#newline(2)}` : "";
    return lines.map((line) => this.style(quote(line), "string")).join(separator) + rest;
  }

  // No trap is called. A custom method of the target still gets the proxy as `this`.
  #showProxy(proxy, parts, receiver) {
    const special = (text) => this.style(text, "special");
    if (parts[0] === null) return special("<Revoked Proxy>");
    if (!this.options.showProxy)
      return special("Proxy(") + this.#showObject(parts[0], receiver) + special(")");
    if (this.#path.length > this.options.depth) return special("Proxy [Array]");
    const contents = () => parts.map((part) => this.showChild(part));
    return this.#showOpen(proxy, { opening: "Proxy [", isList: true, contents }, []);
  }

  // Undefined unless the object has a method for this.
  #showCustom(object, receiver) {
    const method = this.options.customInspect ? object[custom] : undefined;
    if (typeof method !== "function" || method === inspect) return undefined;
    if (Object.getOwnPropertyDescriptor(object, "constructor")?.value?.prototype === object)
      return undefined;
    const depth = this.#given.depth === null ? null : this.options.depth - this.#path.length;
    const options = { ...this.#given, stylize: this.style };
    const shown = method.call(receiver, depth, options, inspect);
    if (shown === receiver) return undefined;
    return typeof shown === "string" ? this.indented(shown) : this.show(shown);
  }

  #showObject(object, receiver = object) {
    const kind = native.classOf(object);
    if (kind === "Proxy") return this.#showProxy(object, native.proxyParts(object), receiver);
    const customText = this.#showCustom(object, receiver);
    if (customText !== undefined) return customText;
    if (this.#path.includes(object)) {
      this.#cycles ??= new Map();
      if (!this.#cycles.has(object)) this.#cycles.set(object, this.#cycles.size + 1);
      return this.style(`[Circular *${this.#cycles.get(object)}]`, "special");
    }

    const lineBreaks = this.#lineBreaks;
    const title = new Title(object, kind, this.options.showHidden);
    const shape = shapeOf(this, object, title);
    const keys = shape.keys ?? this.keysOf(object);
    const inherited = this.options.showHidden ? this.#inheritedOf(object) : [];
    if (keys.length + inherited.length === 0 && shape.contents === undefined)
      return shape.label ?? `${shape.opening}${shape.isList ? "]" : "}"}`;
    if (this.#path.length > this.options.depth) {
      this.#lineBreaks = lineBreaks; // The label is not shown.
      return this.style(title.name === null ? title.text() : `[${title.text()}]`, "special");
    }

    const [level, indent] = [this.#path.length, this.#indent];
    try {
      if (level < deepestLevel) return this.#showOpen(object, shape, keys, inherited);
    } catch (error) {
      if (!isStackOverflow(error)) throw error;
      [this.#path.length, this.#indent] = [level, indent];
    }
    const note = "Inspection interrupted prematurely. Maximum call stack size exceeded.";
    return this.style(`[${title.text()}: ${note}]`, "special");
  }

  #showOpen(object, shape, keys, inherited = []) {
    const level = (this.#lastLevel = this.#path.length);
    const lineBreaks = this.#lineBreaks;
    this.#path.push(object);
    const contents = shape.contents?.() ?? [];
    const properties = [];
    for (let i = 0; i < keys.length; i++)
      properties.push(this.showProperty(object, keys[i], !shape.isList));
    for (const [holder, key] of inherited) {
      const text = this.showProperty(holder, key, true, object);
      properties.push(this.options.colors ? `\x1b[2m${text}\x1b[22m` : text);
    }
    this.#path.pop();

    const { sorted } = this.options;
    const order = sorted === true ? undefined : sorted;
    if (sorted && shape.isList) properties.sort(order);
    const parts = contents.length === 0 ? properties : contents.concat(properties);
    if (sorted && !shape.isList) parts.sort(order);

    const number = this.#cycles?.get(object);
    const mark = number === undefined ? "" : this.style(`<ref *${number}>`, "special");
    const label = mark && shape.label ? `${mark} ${shape.label}` : mark || (shape.label ?? "");
    const canBeFlat = this.#lineBreaks === lineBreaks && !label.includes("\n");
    const text =
      this.options.compact === true
        ? this.#joinTightly(shape, label, parts, canBeFlat)
        : this.#join(object, shape, label, parts, canBeFlat);
    this.#sizes[level] = (this.#sizes[level] ?? 0) + text.length;
    if (this.#sizes[level] > longestLevel) this.options.depth = -1;
    return text;
  }

  #join(object, { opening = "{", isList }, label, parts, canBeFlat) {
    const { options } = this;
    const start = label === "" ? opening : `${label} ${opening}`;
    const closing = isList ? "]" : "}";
    let lines = parts;
    if (typeof options.compact === "number" && options.compact >= 1) {
      if (isList && parts.length > 6) {
        const isNumeric = (_, i) => typeof object[i] === "number" || typeof object[i] === "bigint";
        lines = arrangeInRows(parts, options, this.#indent, parts.every(isNumeric));
      }
      const isShallow = this.#lastLevel - this.#path.length < options.compact;
      const used = parts.length + this.#indent + opening.length + label.length + 10;
      if (canBeFlat && lines === parts && isShallow && fitsOnOneLine(parts, used, options))
        return `${start} ${parts.join(", ")} ${closing}`;
    }
    const newline = this.#newline();
    return `${start}${newline}  ${concatenate(lines, `,${newline}  `)}${newline}${closing}`;
  }

  // The older layout, in which brackets share their lines with what they hold.
  #joinTightly({ opening = "{", isList }, label, parts, canBeFlat) {
    const start = label === "" ? opening : `${opening} ${label}`;
    const closing = isList ? "]" : "}";
    if (canBeFlat && fitsOnOneLine(parts, 0, this.options))
      return `${start} ${parts.join(", ")} ${closing}`;
    const newline = this.#newline(2);
    const gap = start.length === 1 ? " " : newline;
    return `${start}${gap}${concatenate(parts, `,${newline}`)} ${closing}`;
  }

  keysOf(object) {
    if (this.options.showHidden) return Reflect.ownKeys(object);
    const symbols = Object.getOwnPropertySymbols(object).filter((key) => isEnumerable(object, key));
    return symbols.length === 0 ? Object.keys(object) : [...Object.keys(object), ...symbols];
  }

  // What the nearest prototypes of a script's own classes have, apart from methods.
  #inheritedOf(object) {
    const found = new Map();
    let holder = Object.getPrototypeOf(object);
    for (let i = 0; i < 3 && holder !== null && !isBuiltinPrototype(holder); i++) {
      for (const key of Reflect.ownKeys(holder)) {
        const isMethod = typeof Object.getOwnPropertyDescriptor(holder, key).value === "function";
        if (isMethod || Object.hasOwn(object, key) || found.has(key)) continue;
        found.set(key, [holder, key]);
      }
      holder = Object.getPrototypeOf(holder);
    }
    return [...found.values()];
  }

  #showAccessor({ get, set }, receiver) {
    const special = (text) => this.style(text, "special");
    const label = [get && "Getter", set && "Setter"].filter(Boolean).join("/");
    const { getters } = this.options;
    if (!get || !(getters === true || getters === (set ? "set" : "get")))
      return special(`[${label}]`);
    let value;
    try {
      value = get.call(receiver);
    } catch (error) {
      return `[${label}: <Inspection threw (${this.showChild(error)})>]`;
    }
    const shown = this.showChild(value);
    if (typeof value === "object" && value !== null) return `${special(`[${label}]`)} ${shown}`;
    return `${special(`[${label}:`)} ${shown}${special("]")}`;
  }

  showSlot(object, key, isNamed, receiver = object) {
    const slot = Object.getOwnPropertyDescriptor(object, key) ?? { value: object[key] };
    if (slot.get || slot.set) return this.#showAccessor(slot, receiver);
    return this.showChild(slot.value, isNamed && this.options.compact === true ? 3 : 2);
  }

  #showKey(object, key) {
    let name;
    if (typeof key === "symbol") name = this.style(escapeText(String(key), "'"), "symbol");
    else if (key === "__proto__") name = "['__proto__']";
    else if (/^[a-zA-Z_]\w*$/.test(key)) name = this.style(key, "name");
    else name = this.style(quote(key), "string");
    return isEnumerable(object, key) ? name : `[${name}]`;
  }

  showProperty(object, key, isNamed = true, receiver = object) {
    const text = this.showSlot(object, key, isNamed, receiver);
    const goesBelow =
      isNamed && this.options.compact === true && !fitsOnOneLine([text], -1, this.options);
    return `${this.#showKey(object, key)}:${goesBelow ? this.#newline(3) : " "}${text}`;
  }
}

// The older form takes showHidden, depth and colors in place of the options.
function inspect(value, given, depth = undefined, hasColors = undefined) {
  const options = { ...defaultOptions };
  if (typeof given === "boolean") options.showHidden = given;
  if (depth !== undefined) options.depth = depth;
  if (hasColors !== undefined) options.colors = hasColors;
  if (typeof given === "object") Object.assign(options, given);
  return new Inspector(options).show(value);
}
Object.assign(inspect, { custom, colors, styles });
Object.defineProperty(inspect, "defaultOptions", {
  get: () => defaultOptions,
  set: (options) =>
    Object.assign(defaultOptions, require("web/errors").checkObject("options", options)),
});

module.exports = { inspect };
