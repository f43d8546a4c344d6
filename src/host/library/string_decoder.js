// node:string_decoder.
"use strict";

const { findEncoding } = require("internal/encodings");
const { ChunkDecoder, noBytes } = require("web/codecs");
const { wrongType } = require("web/errors");

const chunks = Symbol("chunks");

// A plain function, since packages inherit from it with `StringDecoder.call(this)`.
function StringDecoder(encoding) {
  const { name, codec } = findEncoding(encoding);
  this.encoding = name;
  Object.defineProperty(this, chunks, { value: new ChunkDecoder(codec), configurable: true });
}

StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === "string") return chunk;
  if (!ArrayBuffer.isView(chunk))
    throw wrongType("buf", "an instance of Buffer, TypedArray, or DataView", chunk);
  return this[chunks].decode(chunk, false);
};

StringDecoder.prototype.end = function end(chunk) {
  return (chunk === undefined ? "" : this.write(chunk)) + this[chunks].decode(noBytes, true);
};

module.exports = { StringDecoder };
