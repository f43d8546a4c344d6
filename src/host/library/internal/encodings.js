// Conversions between text and bytes, by the names that Node gives them.
"use strict";

const { coded } = require("internal/errors");

// As many as may safely be the arguments of one call.
const chunkSize = 8192;

function fromCodeUnits(units) {
  let text = "";
  for (let i = 0; i < units.length; i += chunkSize) {
    text += String.fromCharCode.apply(null, units.subarray(i, i + chunkSize));
  }
  return text;
}

function toCodeUnits(Type, text) {
  const units = new Type(text.length);
  for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  return units;
}

// Either alphabet will do, and what belongs to neither is skipped.
function fromBase64(text) {
  const end = text.indexOf("=");
  const digits = (end < 0 ? text : text.slice(0, end))
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/[^A-Za-z0-9+/]/g, "");
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

function fromHex(text) {
  const end = text.search(/[^0-9a-f]|$/i);
  return Uint8Array.fromHex(text.slice(0, end - (end % 2)));
}

// Each takes and gives a plain Uint8Array.
const utf8 = {
  encode: (text) => new Uint8Array(native.encodeUtf8(text)),
  decode: native.decodeUtf8,
};
const latin1 = { encode: (text) => toCodeUnits(Uint8Array, text), decode: fromCodeUnits };
const utf16le = {
  encode: (text) => new Uint8Array(toCodeUnits(Uint16Array, text).buffer),
  decode: (bytes) => fromCodeUnits(new Uint16Array(bytes.slice().buffer, 0, bytes.length >>> 1)),
};

const encodings = {
  __proto__: null,
  utf8,
  "utf-8": utf8,
  latin1,
  binary: latin1,
  utf16le,
  "utf-16le": utf16le,
  ucs2: utf16le,
  "ucs-2": utf16le,
  ascii: {
    encode: latin1.encode,
    decode: (bytes) => fromCodeUnits(bytes.map((byte) => byte & 0x7f)),
  },
  hex: { encode: fromHex, decode: (bytes) => bytes.toHex() },
  base64: { encode: fromBase64, decode: (bytes) => bytes.toBase64() },
  base64url: {
    encode: fromBase64,
    decode: (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true }),
  },
};

function findEncoding(name) {
  const encoding = name ? encodings[String(name).toLowerCase()] : utf8;
  if (!encoding) throw coded(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  return encoding;
}

// A plain Uint8Array over the same memory as a buffer or a view.
function bytesOf(source) {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

const isBuffer = (value) => native.classOf(value).endsWith("ArrayBuffer");

// How many of these UTF-8 bytes fit in the room, without cutting a character.
function fittingLength(bytes, room) {
  if (bytes.length <= room) return bytes.length;
  while ((bytes[room] & 0xc0) === 0x80) room--;
  return room;
}

module.exports = { encodings, findEncoding, bytesOf, isBuffer, fittingLength };
