// The methods of Buffer that work on text and on runs of bytes. They suit any Uint8Array.
"use strict";

const { encodings, findEncoding } = require("internal/encodings");
const { Codec } = require("web/codecs");
const errors = require("web/errors");
const primitives = require("web/native");

const { coded, wrongType, invalidValue, outOfRange, checkType, checkInteger } = errors;
const { compareBytes, copyBytes, decode, encode, repeatBytes, write } = primitives;

const maxLength = 2 ** 31 - 1;

const isBytes = (value) =>
  value instanceof Uint8Array || primitives.classOf(value) === "Uint8Array";

function checkBytes(name, value) {
  if (!isBytes(value)) throw wrongType(name, "an instance of Buffer or Uint8Array", value);
  return value;
}

const codecOf = (encoding) => (encoding === undefined ? Codec.utf8 : findEncoding(encoding).codec);
const offsetOr = (fallback, name, value, highest = Number.MAX_SAFE_INTEGER) =>
  value === undefined ? fallback : checkInteger(name, value, 0, highest);

function copyOffset(name, value) {
  const offset = Math.floor(value) || 0;
  if (offset < 0) throw outOfRange(name, ">= 0", offset);
  return offset;
}

const oneByte = new Uint8Array(1);

// An end may come before the encoding, which may take the place of either offset.
function search(whole, isForward, value, from, end, encoding) {
  if (typeof from === "string") [from, end, encoding] = [undefined, undefined, from];
  else if (typeof end === "string") [end, encoding] = [undefined, end];
  const buffer = typeof end === "number" ? whole.subarray(0, Math.max(end, 0)) : whole;
  let start = Math.trunc(from);
  if (Number.isNaN(start)) start = isForward ? 0 : buffer.length;
  if (start < 0) start += whole.length;
  const find = isForward ? primitives.findBytes : primitives.findLastBytes;
  if (typeof value === "number") {
    oneByte[0] = value;
    return start < 0 && !isForward ? -1 : find(buffer, oneByte, start);
  }
  if (typeof value !== "string" && !isBytes(value)) {
    const expected = "one of type number or string or an instance of Buffer or Uint8Array";
    throw wrongType("value", expected, value);
  }
  const codec = codecOf(encoding);
  const pattern = typeof value === "string" ? encode(value, codec) : value;
  if (pattern.length === 0) return Math.max(Math.min(start, buffer.length), 0);
  if (start < 0 && !isForward) return -1;
  return codec === Codec.utf16le
    ? find(buffer, pattern, start - (start % 2), 2)
    : find(buffer, pattern, start);
}

function checkSwap(buffer, bits) {
  if (buffer.length % (bits / 8) === 0) return buffer;
  const message = `Buffer size must be a multiple of ${bits}-bits`;
  throw coded(RangeError, "ERR_INVALID_BUFFER_SIZE", message);
}

// Most patterns are short, and then need no array of their own.
const shortPattern = new Uint8Array(96);
const isShort = (text) => text.length <= shortPattern.length / 3;

function fill(buffer, value, offset, end, encoding) {
  const isText = typeof value === "string";
  if (isText && encoding !== undefined && encoding !== null)
    checkType("encoding", "string", encoding);
  const codec = isText ? codecOf(encoding) : undefined;
  const start = offsetOr(0, "offset", offset);
  const stop = offsetOr(buffer.length, "end", end, buffer.length);
  if (isText ? value === "" : !ArrayBuffer.isView(value))
    return repeatBytes(buffer, value & 255, start, stop);
  const pattern = !isText ? value : isShort(value) ? shortPattern : encode(value, codec);
  const size = pattern === shortPattern ? write(value, codec, pattern) : pattern.byteLength;
  if (start < stop && size === 0) throw invalidValue("value", value);
  return repeatBytes(buffer, pattern, start, stop, size);
}

const methods = {
  toString(encoding, start, end) {
    return decode(this, codecOf(encoding), +start, end === undefined ? end : +end);
  },
  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  },
  equals(other) {
    return (
      checkBytes("otherBuffer", other).length === this.length && compareBytes(this, other) === 0
    );
  },
  compare(target, targetStart, targetEnd, sourceStart, sourceEnd) {
    checkBytes("target", target);
    const theirStart = offsetOr(0, "targetStart", targetStart);
    const theirEnd = offsetOr(target.length, "targetEnd", targetEnd, target.length);
    const start = offsetOr(0, "sourceStart", sourceStart);
    const end = offsetOr(this.length, "sourceEnd", sourceEnd, this.length);
    return compareBytes(this, target, start, end, theirStart, theirEnd);
  },
  copy(target, targetStart, sourceStart, sourceEnd = this.length) {
    if (!ArrayBuffer.isView(target)) checkBytes("target", target);
    const offset = copyOffset("targetStart", targetStart);
    const start = copyOffset("sourceStart", sourceStart);
    if (start > this.length) throw outOfRange("sourceStart", `>= 0 && <= ${this.length}`, start);
    return copyBytes(this, target, offset, start, copyOffset("sourceEnd", sourceEnd));
  },
  // The encoding may take the place of the offset or the length.
  write(text, offset, length, encoding) {
    checkType("string", "string", text);
    if (typeof offset === "string" && length === undefined) [offset, encoding] = [0, offset];
    else if (typeof length === "string") [length, encoding] = [undefined, length];
    const start = offsetOr(0, "offset", offset, this.length);
    const end = start + offsetOr(this.length, "length", length, this.length);
    return write(text, codecOf(encoding), this, start, end);
  },
  fill(value, offset, end, encoding) {
    if (typeof value === "string") {
      if (typeof offset === "string") [offset, end, encoding] = [undefined, undefined, offset];
      else if (typeof end === "string") [end, encoding] = [undefined, end];
    }
    fill(this, value, offset, end, encoding);
    return this;
  },
  indexOf(value, from, end, encoding) {
    return search(this, true, value, from, end, encoding);
  },
  lastIndexOf(value, from, end, encoding) {
    return search(this, false, value, from, end, encoding);
  },
  includes(value, from, end, encoding) {
    return search(this, true, value, from, end, encoding) >= 0;
  },
  swap16() {
    return primitives.swap16(checkSwap(this, 16));
  },
  swap32() {
    return primitives.swap32(checkSwap(this, 32));
  },
  swap64() {
    return primitives.swap64(checkSwap(this, 64));
  },
};
methods.toLocaleString = methods.toString;

// Node does not document these, but packages call them for speed.
for (const name of ["utf8", "latin1", "ascii", "ucs2", "hex", "base64", "base64url"]) {
  const { codec } = encodings[name];
  methods[`${name}Slice`] = function (start, end) {
    return decode(this, codec, start, end);
  };
  methods[`${name}Write`] = function (text, offset = 0, length = this.length) {
    return write(
      text,
      codec,
      this,
      checkInteger("offset", offset, 0, this.length),
      offset + length,
    );
  };
}

module.exports = { methods, maxLength, checkBytes, offsetOr };
