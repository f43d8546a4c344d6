// node:stream/web loads, but Hunch has no web streams.
"use strict";

const { absent } = require("internal/absent");

const names = `ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy DecompressionStream
  ReadableByteStreamController ReadableStream ReadableStreamBYOBReader
  ReadableStreamBYOBRequest ReadableStreamDefaultController
  ReadableStreamDefaultReader TextDecoderStream TextEncoderStream TransformStream
  TransformStreamDefaultController WritableStream WritableStreamDefaultController
  WritableStreamDefaultWriter`;

module.exports = absent("stream/web", "web streams", names);
