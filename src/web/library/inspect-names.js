// What `inspect` calls objects, functions and errors.
"use strict";

const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

// Looking at an object must not fail because one of its getters does.
function readSafely(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const isInstance = (object, Class) => readSafely(() => object instanceof Class) === true;

// Null if it has no prototype.
function constructorNameOf(object, kind) {
  for (let holder = object; holder !== null; holder = Object.getPrototypeOf(holder)) {
    if (holder === Object.prototype && holder !== object) return "Object";
    const Class = Object.getOwnPropertyDescriptor(holder, "constructor")?.value;
    if (typeof Class === "function" && Class.name !== "" && isInstance(object, Class)) {
      return String(Class.name);
    }
  }
  const prototype = Object.getPrototypeOf(object);
  if (prototype === null) return null;
  const { inspect } = require("web/inspect");
  return `${kind} <${inspect(prototype, { depth: -1, customInspect: false })}>`;
}

// "Point", "Map(2)", "Object [Generator]", "[Object: null prototype]".
class Title {
  constructor(object, kind, showHidden) {
    this.kind = kind;
    this.name = constructorNameOf(object, kind);
    const tag = readSafely(() => object[Symbol.toStringTag]);
    const isListed = () => (showHidden ? Object.hasOwn : isEnumerable)(object, Symbol.toStringTag);
    this.tag = typeof tag === "string" && !isListed() ? tag : "";
  }

  text(size, kind = this.kind) {
    const sized = size === undefined ? "" : `(${size})`;
    const base = this.name === null ? `[${kind}${sized}: null prototype]` : this.name + sized;
    return base + this.shownTag(kind);
  }

  shownTag(kind = this.kind) {
    return this.tag === "" || (this.name ?? kind).includes(this.tag) ? "" : ` [${this.tag}]`;
  }

  isJust(name) {
    return this.name === name && this.tag === "";
  }
}

function describeClass(Class, title) {
  const name = (Object.hasOwn(Class, "name") && Class.name) || "(anonymous)";
  const parent = title.name === null ? "[null prototype]" : Object.getPrototypeOf(Class).name;
  const kind = title.name === null || title.name === "Function" ? "" : ` [${title.name}]`;
  return `[class ${String(name)}${kind}${title.shownTag()}${parent ? ` extends ${parent}` : ""}]`;
}

function describeFunction(callable, title) {
  const source = Function.prototype.toString.call(callable);
  if (/^class\b(?!\s*\()/.test(source) && source.endsWith("}"))
    return describeClass(callable, title);
  const name = typeof callable.name === "string" ? callable.name : "";
  const isBuiltinKind = /^(Async)?(Generator)?Function$/.test(title.name);
  const kind = isBuiltinKind ? title.name : "Function";
  const lack = title.name === null ? " (null prototype)" : "";
  const base = `[${kind}${lack}${name === "" ? " (anonymous)" : `: ${name}`}]`;
  return (isBuiltinKind || title.name === null ? base : `${base} ${title.name}`) + title.shownTag();
}

// A subclass that sets no `name` is shown by its own name all the same.
function nameClass(text, name, title) {
  if (title.name === null) {
    const [stated = ""] = /^\w*Error\b/.exec(text) ?? [];
    return `[${stated || "Error"}: null prototype]${text.slice(stated.length)}`;
  }
  const opensText = text.startsWith(name) && [":", "\n", undefined].includes(text[name.length]);
  if (!opensText || !name.endsWith("Error") || name === title.name) return text;
  const shown = title.name.includes(name) ? title.name : `${title.name} [${name}]`;
  return shown + text.slice(name.length);
}

// Folds the longest run of frames that the cause has too.
function foldSharedFrames(frames, cause, style) {
  const stack = readSafely(() => cause.stack);
  const theirs = typeof stack === "string" ? stack.split("\n") : [];
  for (let start = 0; start < frames.length - 3; start++) {
    const position = theirs.indexOf(frames[start]);
    let size = 0;
    while (position >= 0 && start + size < frames.length) {
      if (frames[start + size] !== theirs[position + size]) break;
      size++;
    }
    if (size <= 3) continue;
    const note = style(`    ... ${size - 2} lines matching cause stack trace ...`, "undefined");
    return frames.toSpliced(start + 1, size - 2, note);
  }
  return frames;
}

const markPackages = (frame, style) =>
  frame.replace(/(?<=node_modules\/)(@[^/]+\/)?[^/]+/g, (name) => style(name, "module"));

function describeError(error, title, style) {
  const [stack, name, message, cause] = ["stack", "name", "message", "cause"].map((key) =>
    readSafely(() => error[key]),
  );
  const hasStack = typeof stack === "string" && stack !== "";
  const plain = hasStack ? stack : readSafely(() => Error.prototype.toString.call(error));
  const text = nameClass(plain ?? "Error", typeof name === "string" ? name : "Error", title);
  const messageStart = typeof message === "string" ? text.indexOf(message) : -1;
  const end = text.indexOf("\n    at", messageStart < 0 ? 0 : messageStart + message.length);
  if (end < 0) return `[${text}]`;
  const frames = foldSharedFrames(text.slice(end + 1).split("\n"), cause, style);
  return [text.slice(0, end), ...frames.map((frame) => markPackages(frame, style))].join("\n");
}

// For an iterator of a Map or a Set, which stays where it is.
function previewIterator(iterator) {
  const items = native.remainingItems(iterator);
  // Pairs are arrays that are made anew each time.
  return { items, arePairs: !Object.is(items[0], native.remainingItems(iterator)[0]) };
}

module.exports = {
  Title,
  describeFunction,
  describeError,
  previewIterator,
  isEnumerable,
  isInstance,
  readSafely,
};
