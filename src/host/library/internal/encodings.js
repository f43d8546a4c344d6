// Conversions between text and bytes, by the names that Node gives them.
"use strict";

const { Codec } = require("web/codecs");
const { coded } = require("web/errors");
const primitives = require("web/native");

// `encode` gives a plain Uint8Array, and `decode` takes any buffer or view.
const encodings = { __proto__: null };
for (const [name, codec] of Object.entries(Codec)) {
  encodings[name] = {
    name,
    codec,
    encode: (text) => primitives.encode(text, codec),
    decode: (bytes) => primitives.decode(bytes, codec),
  };
}
const { utf8, latin1, utf16le } = encodings;
Object.assign(encodings, {
  "utf-8": utf8,
  binary: latin1,
  "utf-16le": utf16le,
  ucs2: utf16le,
  "ucs-2": utf16le,
});

// Undefined if there is none.
const lookUpEncoding = (name) => encodings[name] ?? encodings[name.toLowerCase()];

function findEncoding(name) {
  const encoding = name ? lookUpEncoding(String(name)) : utf8;
  if (!encoding) throw coded(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  return encoding;
}

// A plain Uint8Array over the same memory as a buffer or a view.
function bytesOf(source) {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

module.exports = { encodings, lookUpEncoding, findEncoding, bytesOf };
