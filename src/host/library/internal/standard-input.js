// process.stdin: its "data" and "end" events, and `for await`. Each read holds up the event loop.
"use strict";

const EventEmitter = require("events");
const { Buffer } = require("buffer");
const { readSync } = require("fs");
const { encodings, findEncoding } = require("internal/encodings");
const { TextDecoder } = require("web/encoding");

class ReadStream extends EventEmitter {
  fd = 0;
  isTTY = native.process.terminalSize(0) ? true : undefined;
  #decode = (bytes) => bytes;
  #scratch = Buffer.alloc(1 << 16);
  #task = 0; // while it is flowing
  #hasEnded = false;

  setEncoding(name) {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const isUtf8 = findEncoding(name) === encodings.utf8;
    this.#decode = (bytes) =>
      isUtf8 ? decoder.decode(bytes, { stream: !this.#hasEnded }) : bytes.toString(name);
    return this;
  }

  on(name, listener) {
    super.on(name, listener);
    return name === "data" ? this.resume() : this;
  }

  resume() {
    if (!this.#hasEnded) this.#task ||= native.startTask(() => this.#flow());
    return this;
  }

  pause() {
    native.stopTask(this.#task);
    this.#task = 0;
    return this;
  }

  pipe(destination) {
    this.on("data", (chunk) => destination.write(chunk));
    this.on("end", () => destination.end());
    return destination;
  }

  async *[Symbol.asyncIterator]() {
    while (!this.#hasEnded) {
      const chunk = this.#read();
      if (chunk.length > 0) yield chunk;
    }
  }

  #read() {
    const size = readSync(this.fd, this.#scratch);
    this.#hasEnded = size === 0;
    return this.#decode(Buffer.from(this.#scratch.subarray(0, size)));
  }

  #flow() {
    const chunk = this.#read();
    this.pause().resume();
    if (chunk.length > 0) this.emit("data", chunk);
    if (!this.#hasEnded) return;
    this.emit("end");
    this.emit("close");
  }
}

ReadStream.prototype.addListener = ReadStream.prototype.on;

module.exports = new ReadStream();
