// The streams of node:zlib.
"use strict";

const { Buffer } = require("buffer");
const { Coder, constants, readNumber, formatNames } = require("internal/zlib-coder");
const { defineLazily } = require("internal/lazy");
const { Transform, finished } = require("stream");

const coderKey = Symbol("coder");
const resumeKey = Symbol("resume");

// An empty chunk that asks for a flush waits in line with the data.
const flushKinds = new WeakMap();

// Node does not document these, but `tar`, `pngjs` and others drive a stream through them, to work
// a piece at a time without waiting.
function addDirectAccess(stream, coder) {
  Object.assign(stream, { _chunkSize: coder.chunkSize, _outOffset: 0, _hadError: false });
  defineLazily(stream, "_outBuffer", () => Buffer.alloc(coder.chunkSize));
  stream._handle = {
    close: () => coder.close(),
    writeSync(flush, input, inputStart, inputSize, output, outputStart, outputSize) {
      const source = input.subarray(inputStart, inputStart + inputSize);
      try {
        const room = output.subarray(outputStart, outputStart + outputSize);
        const { read, written } = coder.step(flush, source, room);
        return [inputSize - read, outputSize - written];
      } catch (error) {
        stream._hadError = true;
        stream.emit("error", error);
        return [inputSize, outputSize];
      }
    },
  };
}

function Zlib(formatName, options) {
  Object.defineProperty(this, coderKey, { value: new Coder(formatName, options) });
  Object.defineProperty(this, resumeKey, { value: null, writable: true });
  const inBytes = { encoding: null, objectMode: false, writableObjectMode: false };
  Transform.call(this, { ...options, ...inBytes, flush: undefined });
  addDirectAccess(this, this[coderKey]);
}
Object.setPrototypeOf(Zlib.prototype, Transform.prototype);

// A small input may make a huge output, so this pauses while the reader has enough.
function pump(stream, pieces, callback) {
  try {
    for (let step = pieces.next(); !step.done; step = pieces.next()) {
      const wantsMore = stream.push(step.value);
      if (stream.destroyed) return;
      if (wantsMore) continue;
      stream[resumeKey] = () => pump(stream, pieces, callback);
      return;
    }
  } catch (error) {
    return callback(error);
  }
  if (stream[coderKey].hasTrailingBytes) stream.push(null);
  callback();
}

// As in Node, output comes in a later turn of the loop than the call that writes.
function process(stream, chunk, flush, callback) {
  require("timers").setImmediate(() => {
    if (stream.destroyed) callback();
    else pump(stream, stream[coderKey].process(chunk, flush), callback);
  });
}

Object.defineProperty(Zlib.prototype, "bytesWritten", {
  get() {
    return this[coderKey]?.bytesRead;
  },
});

Object.assign(Zlib.prototype, {
  _transform(chunk, encoding, callback) {
    process(this, chunk, flushKinds.get(chunk) ?? this[coderKey].flush, callback);
  },
  _flush(callback) {
    process(this, Buffer.alloc(0), this[coderKey].finishFlush, callback);
  },
  // See `addDirectAccess`.
  _processChunk(chunk, flush) {
    const pieces = [...this[coderKey].process(chunk, flush)];
    this._handle.close();
    return Buffer.concat(pieces);
  },
  _read(size) {
    const resume = this[resumeKey];
    this[resumeKey] = null;
    if (resume) resume();
    else Transform.prototype._read.call(this, size);
  },
  _destroy(error, callback) {
    this[coderKey].close();
    callback(error);
  },
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
  flush(kind, callback) {
    if (typeof kind === "function") [kind, callback] = [undefined, kind];
    const marker = Buffer.alloc(0);
    flushKinds.set(marker, readNumber("kind", kind, 0, constants.Z_BLOCK, constants.Z_FULL_FLUSH));
    if (!this.writableEnded) this.write(marker, callback);
    else if (callback && this.writableFinished) require("process").nextTick(callback);
    else if (callback) this.once("end", callback);
  },
  params(level, strategy, callback) {
    const settings = [
      readNumber("level", level, -1, 9, -1),
      readNumber("strategy", strategy, 0, 4, 0),
    ];
    this.flush(constants.Z_SYNC_FLUSH, () => {
      if (this.destroyed) return;
      this[coderKey].setParameters(...settings);
      callback?.();
    });
  },
  reset() {
    this[coderKey].reset();
  },
});

const streams = { coderOf: (stream) => stream[coderKey] };
for (const name of formatNames) {
  // A plain function, since packages inherit from it with `call`.
  function Stream(options) {
    if (!(this instanceof Stream)) return new Stream(options);
    Zlib.call(this, name, options);
  }
  Object.setPrototypeOf(Stream.prototype, Zlib.prototype);
  streams[name] = Object.defineProperty(Stream, "name", { value: name });
}

module.exports = streams;
