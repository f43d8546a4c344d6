// structuredClone. It keeps a list of the objects still to fill, so nesting has no limit.
"use strict";

const { DOMException } = require("internal/errors");
const { classOf } = native;

const errorTypes = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

function refuse(what) {
  throw new DOMException(`${what} could not be cloned.`, "DataCloneError");
}

function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

function copyBuffer(buffer) {
  if (buffer.detached) refuse("A detached ArrayBuffer");
  const options = buffer.resizable ? { maxByteLength: buffer.maxByteLength } : undefined;
  const copy = new ArrayBuffer(buffer.byteLength, options);
  new Uint8Array(copy).set(new Uint8Array(buffer));
  return copy;
}

class Cloner {
  #copies = new Map();

  clone(value) {
    const result = this.#copyOf(value);
    for (const [original, copy] of this.#copies) this.#fill(original, copy);
    return result;
  }

  #copyOf(value) {
    if (typeof value === "symbol" || typeof value === "function") refuse(String(value));
    if (typeof value !== "object" || value === null) return value;
    if (!this.#copies.has(value)) this.#copies.set(value, this.#create(value));
    return this.#copies.get(value);
  }

  #create(object) {
    const kind = classOf(object);
    if (ArrayBuffer.isView(object)) {
      const length = kind === "DataView" ? object.byteLength : object.length;
      return new globalThis[kind](this.#copyOf(object.buffer), object.byteOffset, length);
    }
    switch (kind) {
      case "Object":
      case "Arguments":
        return {};
      case "Array":
        return new Array(object.length);
      case "Map":
      case "Set":
        return new globalThis[kind]();
      case "Date":
      case "RegExp":
        return new globalThis[kind](object);
      case "Boolean":
      case "Number":
      case "String":
      case "BigInt":
        return Object(globalThis[kind].prototype.valueOf.call(object));
      case "Error":
        return new (errorTypes.find((Type) => Type.name === object.name) ?? Error)();
      case "ArrayBuffer":
        return copyBuffer(object);
      case "SharedArrayBuffer":
        return object;
      default:
        return refuse(`#<${kind}>`);
    }
  }

  #fill(original, copy) {
    const kind = classOf(copy);
    if (kind === "Map") {
      for (const [key, value] of new Map(original))
        copy.set(this.#copyOf(key), this.#copyOf(value));
    } else if (kind === "Set") {
      for (const value of new Set(original)) copy.add(this.#copyOf(value));
    } else if (kind === "Error") {
      for (const key of ["stack", "message", "cause"]) {
        if (Object.hasOwn(original, key)) define(copy, key, this.#copyOf(original[key]), false);
      }
    } else if (kind === "Object" || kind === "Array") {
      for (const [key, value] of Object.entries(original)) {
        if (key in copy) define(copy, key, this.#copyOf(value), true);
        else copy[key] = this.#copyOf(value);
      }
    }
  }
}

function structuredClone(value, options) {
  if (arguments.length === 0) throw new TypeError('The "value" argument must be specified');
  const transferred = [...(options?.transfer ?? [])];
  if (transferred.some((item) => classOf(item) !== "ArrayBuffer" || item.detached)) {
    throw new DOMException("Only an attached ArrayBuffer can be transferred.", "DataCloneError");
  }
  const copy = new Cloner().clone(value);
  for (const buffer of new Set(transferred)) buffer.transfer(0);
  return copy;
}

module.exports = { structuredClone };
