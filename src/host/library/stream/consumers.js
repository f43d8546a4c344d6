// node:stream/consumers: all that a stream or another asynchronous iterable gives, in one piece.
"use strict";

const { Buffer } = require("buffer");

async function buffer(stream) {
  const parts = [];
  for await (const part of stream)
    parts.push(part instanceof Uint8Array ? part : Buffer.from(part));
  return Buffer.concat(parts);
}

const bytes = async (stream) => new Uint8Array(await buffer(stream));
const text = async (stream) =>
  new (require("web/encoding").TextDecoder)().decode(await buffer(stream));

module.exports = {
  buffer,
  bytes,
  text,
  arrayBuffer: async (stream) => (await bytes(stream)).buffer,
  blob: async (stream) => new (require("buffer").Blob)([await buffer(stream)]),
  json: async (stream) => JSON.parse(await text(stream)),
};
