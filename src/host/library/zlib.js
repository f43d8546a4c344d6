// node:zlib.
"use strict";

const { Buffer } = require("buffer");
const { absent } = require("internal/absent");
const { defineLazily } = require("internal/lazy");
const { Coder, constants, codes, formatNames } = require("internal/zlib-coder");
const { hasBytes } = require("web/codecs");
const { coded, wrongType, checkType, checkInteger } = require("web/errors");

const streams = () => require("internal/zlib-streams");

function toBytes(name, data) {
  if (typeof data === "string") return Buffer.from(data);
  if (hasBytes(data)) return data;
  const expected = "of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer";
  throw wrongType(name, expected, data);
}

function collect(coder, input) {
  const pieces = [];
  let size = 0;
  for (const piece of coder.process(input, coder.finishFlush)) {
    size += piece.length;
    if (size > coder.maxOutputLength) {
      const message = `Cannot create a Buffer larger than ${coder.maxOutputLength} bytes`;
      throw coded(RangeError, "ERR_BUFFER_TOO_LARGE", message);
    }
    pieces.push(piece);
  }
  return Buffer.concat(pieces, size);
}

// Checks the arguments, and returns the function that does the work.
function prepare(formatName, data, options) {
  const input = toBytes("buffer", data);
  const engine = options?.info ? new (streams()[formatName])(options) : undefined;
  const coder = engine ? streams().coderOf(engine) : new Coder(formatName, options);
  return () => {
    try {
      const buffer = collect(coder, input);
      return engine ? { buffer, engine } : buffer;
    } finally {
      coder.close();
    }
  };
}

function runLater(formatName, data, options, callback) {
  if (typeof options === "function") [options, callback] = [undefined, options];
  checkType("callback", "function", callback);
  const work = prepare(formatName, data, options);
  require("timers").setImmediate(() => {
    let result;
    try {
      result = work();
    } catch (error) {
      return callback(error);
    }
    callback(null, result);
  });
}

const zlib = {
  codes,
  constants,
  crc32: (data, start = 0) =>
    native.zlib.crc32(toBytes("data", data), checkInteger("value", start, 0, 2 ** 32 - 1)),
  ...absent(
    "zlib",
    "Brotli or Zstandard",
    `BrotliCompress BrotliDecompress brotliCompress brotliCompressSync brotliDecompress
    brotliDecompressSync createBrotliCompress createBrotliDecompress ZstdCompress ZstdDecompress
    zstdCompress zstdCompressSync zstdDecompress zstdDecompressSync createZstdCompress
    createZstdDecompress`,
  ),
};
for (const name of formatNames) {
  const verb = name[0].toLowerCase() + name.slice(1);
  zlib[verb] = (data, options, callback) => runLater(name, data, options, callback);
  zlib[`${verb}Sync`] = (data, options) => prepare(name, data, options)();
  zlib[`create${name}`] = (options) => new (streams()[name])(options);
  defineLazily(zlib, name, () => streams()[name]);
}
// Older packages read the constants from the module itself.
for (const name in constants) Object.defineProperty(zlib, name, { value: constants[name] });

module.exports = zlib;
