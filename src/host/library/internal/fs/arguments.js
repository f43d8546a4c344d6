// Reads the arguments of node:fs. Every function does so before it changes anything.
"use strict";

const { wrongType, invalidValue, checkInteger, checkCount } = require("internal/checks");
const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_SYNC } =
  native.files.openFlags;

const toDescriptor = (descriptor) => checkCount("fd", descriptor);
const toOwner = (name, id) => checkInteger(name, id, -1, 2 ** 32 - 1) >>> 0;
const isUtf8 = (encoding) => !encoding || encoding === "utf8" || encoding === "utf-8";

function checkEncoding(encoding) {
  if (
    !isUtf8(encoding) &&
    encoding !== "buffer" &&
    !require("buffer").Buffer.isEncoding(encoding)
  ) {
    throw invalidValue("encoding", encoding, "is invalid encoding");
  }
  return encoding;
}

// A string stands for the encoding.
function toOptions(given) {
  if (given === undefined || given === null || typeof given === "function") return {};
  const options = typeof given === "string" ? { encoding: given } : given;
  if (typeof options !== "object") throw wrongType("options", "of type string or object", given);
  checkEncoding(options.encoding);
  return options;
}

function toMode(given, usual) {
  const mode = given ?? usual;
  if (typeof mode !== "string") return checkInteger("mode", mode, 0, 2 ** 32 - 1) & 0o177777;
  if (!/^[0-7]+$/.test(mode)) {
    throw invalidValue("mode", mode, "must be a 32-bit unsigned integer or an octal string");
  }
  return toMode(parseInt(mode, 8));
}

const letterFlags = { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };

function toFlags(flags) {
  if (flags === undefined || flags === null || flags === "r") return O_RDONLY;
  if (typeof flags === "number") return checkInteger("flags", flags, -(2 ** 31), 2 ** 31 - 1);
  if (typeof flags !== "string" || !/^([rwa]|[ra]s|s[ra]|[wa]x|x[wa])\+?$/.test(flags)) {
    throw invalidValue("flags", flags);
  }
  const access = flags.endsWith("+") ? O_RDWR : flags.includes("r") ? O_RDONLY : O_WRONLY;
  return [...flags].reduce((all, letter) => all | letterFlags[letter], access);
}

// In seconds.
function toTime(time, name = "time") {
  if (typeof time === "string" && time.trim() !== "" && Number.isFinite(+time)) return +time;
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (time instanceof Date && !Number.isNaN(time.getTime())) return time.getTime() / 1000;
  throw wrongType(name, "an instance of Date or a time in seconds", time);
}

function checkView(name, view) {
  if (ArrayBuffer.isView(view)) return view;
  throw wrongType(name, "an instance of Buffer, TypedArray, or DataView", view);
}

function toBytes(data, encoding, name = "data") {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data === "string")
    return require("internal/encodings").findEncoding(encoding).encode(data);
  throw wrongType(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

// -1 is the current position.
function toPosition(position) {
  const number = typeof position === "bigint" ? Number(position) : (position ?? -1);
  return checkInteger("position", number, -1, Number.MAX_SAFE_INTEGER);
}

// The range is given as offset, length and position, or as an object of those.
function toRange(view, first, second, third) {
  const { offset, length, position } =
    Object(first) === first ? first : { offset: first, length: second, position: third };
  const start = checkInteger("offset", offset ?? 0, 0, checkView("buffer", view).byteLength);
  const room = view.byteLength - start;
  const size = checkInteger("length", length ?? room, 0, room);
  const bytes = new Uint8Array(view.buffer, view.byteOffset + start, size);
  return { bytes, position: toPosition(position) };
}

// What `write` takes: a view and its range, or text, a position and an encoding.
function toWrittenRange(data, first, second, third) {
  if (typeof data !== "string") return toRange(data, first, second, third);
  // Node takes a position or an encoding of another type as absent, and programs rely on that.
  const position = toPosition(typeof first === "string" ? null : first);
  return {
    bytes: toBytes(data, typeof second === "string" ? checkEncoding(second) : "utf8"),
    position,
  };
}

// A name that a primitive returned: text if the encoding is UTF-8, and else an ArrayBuffer.
function encodeName(name, encoding) {
  if (typeof name === "string") return name;
  const bytes = require("buffer").Buffer.from(name);
  return encoding === "buffer" ? bytes : bytes.toString(encoding);
}

// Either may be text or bytes.
function concatenate(...parts) {
  if (parts.every((part) => typeof part === "string")) return parts.join("");
  const { Buffer } = require("buffer");
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

module.exports = {
  toDescriptor,
  toOwner,
  isUtf8,
  toOptions,
  toMode,
  toFlags,
  toTime,
  checkView,
  toBytes,
  toPosition,
  toRange,
  toWrittenRange,
  encodeName,
  concatenate,
};
