// One run of compression or decompression, for both the functions and the streams of node:zlib.
"use strict";

const { Buffer } = require("buffer");
const { bytesOf } = require("internal/encodings");
const { hasBytes } = require("web/codecs");
const { wrongType, outOfRange, checkType } = require("web/errors");

const statuses = {
  Z_OK: 0,
  Z_STREAM_END: 1,
  Z_NEED_DICT: 2,
  Z_ERRNO: -1,
  Z_STREAM_ERROR: -2,
  Z_DATA_ERROR: -3,
  Z_MEM_ERROR: -4,
  Z_BUF_ERROR: -5,
  Z_VERSION_ERROR: -6,
};
const constants = Object.freeze({
  __proto__: null,
  Z_NO_FLUSH: 0,
  Z_PARTIAL_FLUSH: 1,
  Z_SYNC_FLUSH: 2,
  Z_FULL_FLUSH: 3,
  Z_FINISH: 4,
  Z_BLOCK: 5,
  ...statuses,
  Z_NO_COMPRESSION: 0,
  Z_BEST_SPEED: 1,
  Z_BEST_COMPRESSION: 9,
  Z_DEFAULT_COMPRESSION: -1,
  Z_FILTERED: 1,
  Z_HUFFMAN_ONLY: 2,
  Z_RLE: 3,
  Z_FIXED: 4,
  Z_DEFAULT_STRATEGY: 0,
  ZLIB_VERNUM: native.zlib.version,
  DEFLATE: 1,
  INFLATE: 2,
  GZIP: 3,
  GUNZIP: 4,
  DEFLATERAW: 5,
  INFLATERAW: 6,
  UNZIP: 7,
  Z_MIN_WINDOWBITS: 8,
  Z_MAX_WINDOWBITS: 15,
  Z_DEFAULT_WINDOWBITS: 15,
  Z_MIN_CHUNK: 64,
  Z_MAX_CHUNK: Infinity,
  Z_DEFAULT_CHUNK: 16384,
  Z_MIN_MEMLEVEL: 1,
  Z_MAX_MEMLEVEL: 9,
  Z_DEFAULT_MEMLEVEL: 8,
  Z_MIN_LEVEL: -1,
  Z_MAX_LEVEL: 9,
  Z_DEFAULT_LEVEL: -1,
});
const { Z_OK, Z_STREAM_END, Z_NEED_DICT, Z_BUF_ERROR, Z_NO_FLUSH, Z_FINISH, Z_BLOCK } = constants;

// From names to numbers, and back.
const codes = Object.freeze({
  ...statuses,
  ...Object.fromEntries(Object.entries(statuses).map(([name, number]) => [number, name])),
});

// zlib reads the kind of header from the size of the window.
const formats = {
  Deflate: { compresses: true, window: (bits) => bits },
  Inflate: { compresses: false, window: (bits) => bits },
  Gzip: { compresses: true, window: (bits) => bits + 16, smallestWindow: 9 },
  Gunzip: { compresses: false, window: (bits) => bits + 16, mayBeGzip: true },
  DeflateRaw: { compresses: true, window: (bits) => -Math.max(bits, 9) },
  InflateRaw: { compresses: false, window: (bits) => -(bits || 15), isRaw: true },
  Unzip: { compresses: false, window: (bits) => bits + 32, mayBeGzip: true },
};

function readNumber(name, value, lowest, highest, usual) {
  if (value === undefined || Number.isNaN(value)) return usual;
  if (!Number.isFinite(checkType(name, "number", value)))
    throw outOfRange(name, "a finite number", value);
  if (value < lowest || value > highest)
    throw outOfRange(name, `>= ${lowest} and <= ${highest}`, value);
  return Math.trunc(value);
}

const gzipMark = 0x1f;

class Coder {
  bytesRead = 0;
  // Whether the compressed data has ended before the input did.
  hasTrailingBytes = false;
  #format;
  #steps;
  #dictionary;
  #rejectsTrailingBytes;
  #firstByte;
  #hasEnded = false;
  #output = Buffer.alloc(0);

  constructor(formatName, given) {
    const options = given ?? {};
    const read = (name, ...range) => readNumber(`options.${name}`, options[name], ...range);
    const format = (this.#format = formats[formatName]);
    this.chunkSize = read("chunkSize", 64, Infinity, 16384);
    this.flush = read("flush", Z_NO_FLUSH, Z_BLOCK, Z_NO_FLUSH);
    this.finishFlush = read("finishFlush", Z_NO_FLUSH, Z_BLOCK, Z_FINISH);
    this.maxOutputLength = read("maxOutputLength", 1, Number.MAX_SAFE_INTEGER, 2 ** 31 - 1);
    const readsWindow = !format.compresses && !options.windowBits;
    const bits = readsWindow ? 0 : read("windowBits", format.smallestWindow ?? 8, 15, 15);
    const settings = [
      read("level", -1, 9, -1),
      read("memLevel", 1, 9, 8),
      read("strategy", 0, 4, 0),
    ];
    const { dictionary, rejectGarbageAfterEnd = false } = options;
    if (dictionary !== undefined && !hasBytes(dictionary)) {
      const expected = "an instance of Buffer, TypedArray, DataView, or ArrayBuffer";
      throw wrongType("options.dictionary", expected, dictionary);
    }
    this.#dictionary = dictionary?.byteLength > 0 ? bytesOf(dictionary).slice() : undefined;
    this.#rejectsTrailingBytes = checkType(
      "options.rejectGarbageAfterEnd",
      "boolean",
      rejectGarbageAfterEnd,
    );
    this.#steps = native.zlib.createCoder(format.compresses);
    this.#start(this.#steps.open(format.window(bits), ...settings));
  }

  #fail(status, fallback) {
    const error = new Error(this.#steps.message() || fallback);
    throw Object.assign(error, { errno: status, code: codes[status] });
  }

  // A gzip stream has no dictionary, and a zlib stream asks for its own.
  #start(status) {
    if (status !== Z_OK) this.#fail(status, "Initialization failed");
    this.#hasEnded = false;
    const { compresses, isRaw } = this.#format;
    if (this.#dictionary && (isRaw || (compresses && this.#format !== formats.Gzip)))
      this.#steps.setDictionary(this.#dictionary);
  }

  reset() {
    this.#firstByte = undefined;
    this.hasTrailingBytes = false;
    this.#start(this.#steps.reset());
  }

  setParameters(level, strategy) {
    const status = this.#steps.setParameters(level, strategy);
    if (status !== Z_OK && status !== Z_BUF_ERROR) this.#fail(status, "Failed to set parameters");
  }

  close() {
    this.#steps.close();
  }

  // One gzip file may follow another, and zeros may pad the last.
  #goOnAfterEnd(input) {
    const isGzip = this.#format.mayBeGzip && this.#firstByte === gzipMark;
    if (isGzip && input[0] !== 0 && !this.hasTrailingBytes && !this.#rejectsTrailingBytes) {
      this.#start(this.#steps.reset());
      return true;
    }
    this.hasTrailingBytes = true;
    if (!this.#rejectsTrailingBytes) return false;
    const message = "Trailing junk found after the end of the compressed stream";
    throw require("web/errors").coded(TypeError, "ERR_TRAILING_JUNK_AFTER_STREAM_END", message);
  }

  #useDictionary() {
    if (!this.#dictionary) this.#fail(Z_NEED_DICT, "Missing dictionary");
    if (this.#steps.setDictionary(this.#dictionary) !== Z_OK)
      this.#fail(Z_NEED_DICT, "Bad dictionary");
  }

  // Goes on until the output is full or the input is used up, and says how many bytes it has read
  // and written.
  step(flush, data, output) {
    let input = bytesOf(data);
    let room = output;
    this.#firstByte ??= input[0];
    while (
      room.length > 0 &&
      (!this.#hasEnded || (input.length > 0 && this.#goOnAfterEnd(input)))
    ) {
      const [status, read, written] = this.#steps.run(flush, input, room);
      [input, room] = [input.subarray(read), room.subarray(written)];
      this.bytesRead += read;
      this.#hasEnded = status === Z_STREAM_END;
      if (status === Z_NEED_DICT) this.#useDictionary();
      else if (status < 0 && status !== Z_BUF_ERROR) this.#fail(status, "zlib error");
      else if (!this.#hasEnded && room.length > 0) {
        if (flush === Z_FINISH) this.#fail(Z_BUF_ERROR, "unexpected end of file");
        break;
      }
    }
    return { read: data.byteLength - input.length, written: output.length - room.length };
  }

  // Yields the output for this input, a piece at a time.
  *process(data, flush) {
    let input = bytesOf(data);
    do {
      if (this.#output.length === 0) this.#output = Buffer.alloc(this.chunkSize);
      const output = this.#output;
      const { read, written } = this.step(flush, input, output);
      input = input.subarray(read);
      this.#output = output.subarray(written);
      if (written > 0) yield output.subarray(0, written);
    } while (this.#output.length === 0);
  }
}

module.exports = { Coder, constants, codes, readNumber, formatNames: Object.keys(formats) };
