// node:buffer.
"use strict";

const { methods, maxLength, checkBytes, offsetOr } = require("internal/buffer-methods");
const { lookUpEncoding, findEncoding } = require("internal/encodings");
const { Codec, isBuffer, hasBytes } = require("web/codecs");
const { coded, wrongType, outOfRange, checkType } = require("web/errors");
const primitives = require("web/native");

// Buffer itself is a plain function, since older code calls it without `new`. This makes its
// objects.
class Bytes extends Uint8Array {
  // Passing the arguments on by name is quicker than what a class does by default.
  constructor(source, offset, length) {
    super(source, offset, length);
  }
}

function Buffer(value, encodingOrOffset, length) {
  if (typeof value !== "number") return Buffer.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === "string") checkType("string", "string", value);
  return allocate(value);
}
Object.setPrototypeOf(Buffer, Uint8Array);
Buffer.prototype = Bytes.prototype;
Buffer.prototype.constructor = Buffer;
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

function allocate(size) {
  if (!(checkType("size", "number", size) >= 0 && size <= maxLength))
    throw outOfRange("size", `>= 0 && <= ${maxLength}`, size);
  return new Bytes(size);
}

function fromText(text, encoding) {
  const codec = typeof encoding === "string" ? findEncoding(encoding).codec : Codec.utf8;
  return primitives.encode(text, codec, Bytes.prototype);
}

function fromArrayBuffer(buffer, givenOffset, givenLength) {
  const outside = (name) =>
    coded(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", `"${name}" is outside of buffer bounds`);
  const offset = +givenOffset || 0;
  if (offset > buffer.byteLength) throw outside("offset");
  const length = givenLength === undefined ? undefined : Math.max(+givenLength || 0, 0);
  if (length > buffer.byteLength - offset) throw outside("length");
  return new Bytes(buffer, offset, length);
}

// Undefined if it is nothing that a Buffer can be made from.
function fromObject(object, encodingOrOffset, length) {
  if (object instanceof Uint8Array || Array.isArray(object)) return new Bytes(object);
  if (isBuffer(object)) return fromArrayBuffer(object, encodingOrOffset, length);
  const value = object.valueOf?.();
  if (value !== object && value !== null && ["string", "object"].includes(typeof value))
    return Buffer.from(value, encodingOrOffset, length);
  if (object.length !== undefined || isBuffer(object.buffer)) {
    const bytes = new Bytes(
      typeof object.length === "number" && object.length > 0 ? object.length : 0,
    );
    if (bytes.length > 0) bytes.set(object);
    return bytes;
  }
  if (object.type === "Buffer" && Array.isArray(object.data)) return new Bytes(object.data);
  const text = object[Symbol.toPrimitive]?.("string");
  return typeof text === "string" ? fromText(text, encodingOrOffset) : undefined;
}

Object.assign(Buffer, {
  poolSize: 8192,
  // Functions, not arrows: some packages call them with `new`.
  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,
  alloc: function alloc(size, fill, encoding) {
    const buffer = allocate(size);
    return fill === undefined || fill === 0 ? buffer : buffer.fill(fill, 0, undefined, encoding);
  },
  from: function from(value, encodingOrOffset, length) {
    if (typeof value === "string") return fromText(value, encodingOrOffset);
    const isObject = typeof value === "object" && value !== null;
    const buffer = isObject ? fromObject(value, encodingOrOffset, length) : undefined;
    if (buffer !== undefined) return buffer;
    const expected = "an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
    throw wrongType("value", `of type string or ${expected}`, value);
  },
  of: (...bytes) => new Bytes(bytes),
  isBuffer: (value) => value instanceof Buffer,
  isEncoding: (name) => typeof name === "string" && lookUpEncoding(name) !== undefined,
  compare: (a, b) => primitives.compareBytes(checkBytes("buf1", a), checkBytes("buf2", b)),

  copyBytesFrom(view, offset, length) {
    if (!require("util/types").isTypedArray(view))
      throw wrongType("view", "an instance of TypedArray", view);
    const start = Math.min(offsetOr(0, "offset", offset), view.length);
    const count = Math.min(offsetOr(view.length, "length", length), view.length - start);
    const copy = new Bytes(count * view.BYTES_PER_ELEMENT);
    primitives.copyBytes(view, copy, 0, start * view.BYTES_PER_ELEMENT);
    return copy;
  },

  byteLength(value, encoding) {
    if (typeof value === "string") {
      const codec = encoding ? lookUpEncoding(String(encoding))?.codec : undefined;
      return primitives.byteLength(value, codec ?? Codec.utf8);
    }
    if (hasBytes(value)) return primitives.sizeOf(value);
    throw wrongType("string", "of type string or an instance of Buffer or ArrayBuffer", value);
  },

  concat(list, length) {
    if (!Array.isArray(list)) throw wrongType("list", "an instance of Array", list);
    if (list.length === 0) return new Bytes(0);
    let total = 0;
    for (let i = 0; i < list.length; i++)
      total += (list[i] instanceof Uint8Array ? list[i] : checkBytes(`list[${i}]`, list[i])).length;
    const joined = allocate(offsetOr(total, "length", length));
    for (let i = 0, offset = 0; i < list.length; i++)
      offset += primitives.copyBytes(list[i], joined, offset);
    return joined;
  },
});

function subarray(start, end) {
  const { length } = this;
  const place = (index) => (index < 0 ? Math.max(index + length, 0) : Math.min(index, length));
  const first = place(Math.trunc(start) || 0);
  const last = end === undefined ? length : place(Math.trunc(end) || 0);
  return new Bytes(this.buffer, this.byteOffset + first, Math.max(last - first, 0));
}

function show(depth, options) {
  const { inspect } = require("web/inspect");
  const parts = [require("web/inspect-text").showHex(this, exported.INSPECT_MAX_BYTES)];
  for (const key of primitives.namedKeys(this))
    parts.push(`${String(key)}: ${inspect(this[key], { ...options, breakLength: Infinity })}`);
  return `<${this.constructor.name} ${parts.filter(Boolean).join(", ")}>`;
}

Object.assign(Buffer.prototype, require("internal/buffer-numbers"), methods, {
  subarray,
  slice: subarray,
  inspect: show,
  [Symbol.for("nodejs.util.inspect.custom")]: show,
});
for (const [old, name] of [
  ["parent", "buffer"],
  ["offset", "byteOffset"],
]) {
  Object.defineProperty(Buffer.prototype, old, {
    get() {
      return this instanceof Buffer ? this[name] : undefined;
    },
  });
}

function checkInput(input) {
  if (!hasBytes(input) || primitives.classOf(input) === "DataView")
    throw wrongType("input", "an instance of ArrayBuffer, Buffer, or TypedArray", input);
  return input;
}

// A character that the new encoding lacks becomes "?".
function transcode(source, fromName, toName) {
  checkBytes("source", source);
  const [from, to] = [fromName, toName].map((name) => lookUpEncoding(String(name)));
  if (![from, to].every((one) => ["utf8", "utf16le", "latin1", "ascii"].includes(one?.name))) {
    const message = "Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]";
    throw coded(Error, "U_ILLEGAL_ARGUMENT_ERROR", message);
  }
  const lacking = { latin1: /[^\0-\xff]/gu, ascii: /[^\0-\x7f]/gu }[to.name];
  const text = from.decode(source);
  return fromText(lacking ? text.replace(lacking, "?") : text, to.name);
}

const longestString = 2 ** 29 - 24;
const exported = {
  Buffer,
  INSPECT_MAX_BYTES: 50,
  kMaxLength: maxLength,
  kStringMaxLength: longestString,
  constants: Object.freeze({ MAX_LENGTH: maxLength, MAX_STRING_LENGTH: longestString }),
  isAscii: (input) => primitives.isAscii(checkInput(input)),
  isUtf8: (input) => primitives.isUtf8(checkInput(input)),
  transcode,
};
require("internal/lazy").exportLazily(exported, {
  "web/base64": ["atob", "btoa"],
  "web/blob": ["Blob", "File"],
});

module.exports = exported;
