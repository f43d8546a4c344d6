// What the primitives that convert between text and bytes have in common.
"use strict";

// text.cpp has the same numbers.
const Codec = { utf8: 0, latin1: 1, ascii: 2, utf16le: 3, hex: 4, base64: 5, base64url: 6 };

const isBuffer = (value) => native.classOf(value).endsWith("ArrayBuffer");
const hasBytes = (value) => ArrayBuffer.isView(value) || isBuffer(value);

// A new Uint8Array with the bytes of these buffers and views.
function joinBytes(parts) {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + native.sizeOf(part), 0));
  let offset = 0;
  for (const part of parts) offset += native.copyBytes(part, joined, offset);
  return joined;
}

const noBytes = new Uint8Array(0);

// How many bytes at the end are part of a character, or of a group of digits, that is not whole.
function countUnfinished(bytes, codec) {
  if (codec === Codec.utf8) return native.unfinishedUtf8(bytes);
  const size = native.sizeOf(bytes);
  if (codec === Codec.base64 || codec === Codec.base64url) return size % 3;
  if (codec !== Codec.utf16le) return 0;
  const end = size - (size % 2);
  const last = native.decode(bytes, codec, end - 2, end).charCodeAt(0);
  return size - end + ((last & 0xfc00) === 0xd800 ? 2 : 0);
}

// Decodes bytes that come in chunks, by holding back the end of each where it is unfinished.
class ChunkDecoder {
  pending = noBytes;
  #codec;
  #decode;

  // `decode(bytes, end)` gives the text of the bytes before that offset.
  constructor(codec, decode = (bytes, end) => native.decode(bytes, codec, 0, end)) {
    this.#codec = codec;
    this.#decode = decode;
  }

  decode(chunk, isLast) {
    const bytes = this.pending.length === 0 ? chunk : joinBytes([this.pending, chunk]);
    const unfinished = isLast ? 0 : countUnfinished(bytes, this.#codec);
    const end = native.sizeOf(bytes) - unfinished;
    this.pending = unfinished === 0 ? noBytes : new Uint8Array(unfinished);
    if (unfinished > 0) native.copyBytes(bytes, this.pending, 0, end);
    return this.#decode(bytes, end);
  }
}

module.exports = { Codec, ChunkDecoder, isBuffer, hasBytes, joinBytes, noBytes };
