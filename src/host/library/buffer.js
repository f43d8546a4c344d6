// node:buffer.
"use strict";

const { encodings, findEncoding, bytesOf, isBuffer, fittingLength } = require("internal/encodings");
const { coded, wrongType, outOfRange, checkType, checkInteger } = require("internal/errors");

const maxLength = 2 ** 31 - 1;

// Buffer itself is a plain function, since older code calls it without `new`. This makes its
// objects.
class Bytes extends Uint8Array {}

function Buffer(value, ...rest) {
  return typeof value === "number" ? Buffer.alloc(value) : Buffer.from(value, ...rest);
}
Object.setPrototypeOf(Buffer, Uint8Array);
Buffer.prototype = Bytes.prototype;
Buffer.prototype.constructor = Buffer;
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

function checkBytes(name, value) {
  if (native.classOf(value) !== "Uint8Array")
    throw wrongType(name, "an instance of Buffer or Uint8Array", value);
  return value;
}

function allocate(size) {
  if (!(checkType("size", "number", size) >= 0 && size <= maxLength))
    throw outOfRange("size", `>= 0 && <= ${maxLength}`, size);
  return new Bytes(size);
}

// Unlike `subarray`, this does not count a negative index from the end.
const rangeOf = (buffer, start = 0, end = buffer.length) =>
  bytesOf(buffer).subarray(Math.max(start, 0), Math.max(end, 0));

function compare(a, b) {
  const shared = Math.min(checkBytes("buf1", a).length, checkBytes("buf2", b).length);
  for (let i = 0; i < shared; i++) if (a[i] !== b[i]) return a[i] < b[i] ? -1 : 1;
  return Math.sign(a.length - b.length);
}

function toPattern(value, encoding) {
  if (typeof value === "string") return findEncoding(encoding).encode(value);
  return ArrayBuffer.isView(value) ? bytesOf(value) : Uint8Array.of(value);
}

// The method is "indexOf" or "lastIndexOf".
function search(buffer, method, value, from, encoding) {
  if (typeof from === "string") [from, encoding] = [undefined, from];
  const pattern = toPattern(value, encoding);
  const isForward = method === "indexOf";
  let start = Math.trunc(from);
  if (Number.isNaN(start)) start = isForward ? 0 : buffer.length;
  if (start < 0) start = Math.max(start + buffer.length, isForward ? 0 : -1);
  if (pattern.length === 0) return Math.max(Math.min(start, buffer.length), 0);
  const unit = encoding && findEncoding(encoding) === encodings.utf16le ? 2 : 1;
  const findFirst = Uint8Array.prototype[method];
  for (
    let at = start;
    at >= 0 && (at = findFirst.call(buffer, pattern[0], at)) >= 0;
    at += isForward ? 1 : -1
  ) {
    if (at % unit === 0 && pattern.every((byte, i) => buffer[at + i] === byte)) return at;
  }
  return -1;
}

function swap(buffer, size) {
  if (buffer.length % size !== 0) {
    throw coded(
      RangeError,
      "ERR_INVALID_BUFFER_SIZE",
      `Buffer size must be a multiple of ${size * 8}-bits`,
    );
  }
  for (let i = 0; i < buffer.length; i += size) buffer.subarray(i, i + size).reverse();
  return buffer;
}

Object.assign(Buffer, {
  poolSize: 8192,
  compare,
  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,
  alloc: (size, fill, encoding) =>
    fill ? allocate(size).fill(fill, 0, undefined, encoding) : allocate(size),
  of: (...bytes) => new Bytes(bytes),
  isBuffer: (value) => value instanceof Buffer,
  isEncoding: (name) => typeof name === "string" && name.toLowerCase() in encodings,

  from(value, encodingOrOffset, length) {
    if (typeof value === "string" || value instanceof String) {
      const encoding = typeof encodingOrOffset === "string" ? encodingOrOffset : undefined;
      const bytes = findEncoding(encoding).encode(String(value));
      return new Bytes(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    if (isBuffer(value)) return new Bytes(value, encodingOrOffset, length);
    if (typeof value === "object" && value !== null) {
      if (value.length !== undefined) return new Bytes(value);
      if (value.type === "Buffer" && Array.isArray(value.data)) return new Bytes(value.data);
      const text = value[Symbol.toPrimitive]?.("string");
      if (typeof text === "string") return Buffer.from(text, encodingOrOffset);
    }
    throw wrongType(
      "value",
      "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object",
      value,
    );
  },

  byteLength(value, encoding) {
    if (ArrayBuffer.isView(value) || isBuffer(value)) return value.byteLength;
    return findEncoding(encoding).encode(checkType("string", "string", value)).length;
  },

  concat(list, length) {
    if (!Array.isArray(list)) throw wrongType("list", "an instance of Array", list);
    const total = list.reduce((sum, part, i) => sum + checkBytes(`list[${i}]`, part).length, 0);
    const joined = allocate(length ?? total);
    let offset = 0;
    for (const part of list) offset += Buffer.prototype.copy.call(part, joined, offset);
    return joined;
  },
});

Object.assign(Buffer.prototype, require("internal/buffer-numbers"), {
  toString(encoding, start, end) {
    return findEncoding(encoding).decode(rangeOf(this, start, end));
  },
  toJSON() {
    return { type: "Buffer", data: [...this] };
  },
  equals(other) {
    return checkBytes("otherBuffer", other).length === this.length && compare(this, other) === 0;
  },
  compare(target, targetStart, targetEnd, start, end) {
    return compare(
      rangeOf(this, start, end),
      rangeOf(checkBytes("target", target), targetStart, targetEnd),
    );
  },
  copy(target, targetStart = 0, start, end) {
    if (targetStart < 0) throw outOfRange("targetStart", ">= 0", targetStart);
    const room = rangeOf(target, targetStart);
    const bytes = rangeOf(this, start, end).subarray(0, room.length);
    room.set(bytes);
    return bytes.length;
  },
  slice(start, end) {
    return this.subarray(start, end);
  },
  // The encoding may take the place of the offset or the length.
  write(text, ...rest) {
    const encoding = findEncoding(typeof rest.at(-1) === "string" ? rest.pop() : undefined);
    const offset = checkInteger("offset", rest[0] ?? 0, 0, this.length);
    const room = Math.min(
      checkInteger("length", rest[1] ?? this.length, 0, this.length),
      this.length - offset,
    );
    const bytes = encoding.encode(checkType("string", "string", text));
    let count =
      encoding === encodings.utf8 ? fittingLength(bytes, room) : Math.min(bytes.length, room);
    if (encoding === encodings.utf16le) count -= count % 2;
    this.set(bytes.subarray(0, count), offset);
    return count;
  },
  fill(value, ...rest) {
    const pattern = toPattern(value, typeof rest.at(-1) === "string" ? rest.pop() : undefined);
    const start = checkInteger("offset", rest[0] ?? 0, 0, maxLength);
    const range = rangeOf(this, start, checkInteger("end", rest[1] ?? this.length, 0, this.length));
    if (pattern.length <= 1) range.fill(pattern[0]);
    else for (let i = 0; i < range.length; i++) range[i] = pattern[i % pattern.length];
    return this;
  },
  indexOf(value, from, encoding) {
    return search(this, "indexOf", value, from, encoding);
  },
  lastIndexOf(value, from, encoding) {
    return search(this, "lastIndexOf", value, from, encoding);
  },
  includes(value, from, encoding) {
    return this.indexOf(value, from, encoding) >= 0;
  },
  swap16() {
    return swap(this, 2);
  },
  swap32() {
    return swap(this, 4);
  },
  swap64() {
    return swap(this, 8);
  },
  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `<Buffer ${require("internal/inspect").showHex(this, 50)}>`;
  },
});
Buffer.prototype.toLocaleString = Buffer.prototype.toString;

module.exports = {
  Buffer,
  kMaxLength: maxLength,
  constants: { MAX_LENGTH: maxLength, MAX_STRING_LENGTH: 2 ** 29 - 24 },
  atob: (text) => require("internal/text").atob(text),
  btoa: (text) => require("internal/text").btoa(text),
};
