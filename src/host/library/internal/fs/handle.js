// FileHandle: an open file of node:fs/promises.
"use strict";

const EventEmitter = require("events");
const { absent } = require("internal/absent");
const sync = require("internal/fs/synchronous");
const waiting = require("internal/fs/waiting");

function descriptorOf(handle, syscall) {
  if (handle.fd >= 0) return handle.fd;
  throw Object.assign(new Error("file closed"), { code: "EBADF", syscall });
}

// A handle that is dropped must not keep its descriptor for ever.
const dropped = new FinalizationRegistry((descriptor) => native.files.close(descriptor));

class FileHandle extends EventEmitter {
  #descriptor;
  #pending = new Set();
  #closing;

  constructor(descriptor) {
    super();
    this.#descriptor = descriptor;
    dropped.register(this, descriptor, this);
  }

  get fd() {
    return this.#descriptor;
  }

  async #use(syscall, work) {
    const promise = waiting.inLaterTurn(() => work(descriptorOf(this, syscall)));
    this.#pending.add(promise);
    try {
      return await promise;
    } finally {
      this.#pending.delete(promise);
    }
  }

  #transfer(name, countName, dataName, values) {
    return this.#use(name, async (descriptor) => {
      const [data, promise] = waiting[name](descriptor, ...values);
      return { __proto__: null, [countName]: await promise, [dataName]: data };
    });
  }

  // It waits for what is under way.
  close() {
    this.#closing ??= (async (descriptor) => {
      this.#descriptor = -1;
      dropped.unregister(this);
      this.emit("close");
      await Promise.allSettled(this.#pending);
      await waiting.inLaterTurn(() => sync.closeSync(descriptor));
    })(this.#descriptor);
    return this.#closing;
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  read(...values) {
    return this.#transfer("read", "bytesRead", "buffer", values);
  }

  readv(...values) {
    return this.#transfer("readv", "bytesRead", "buffers", values);
  }

  write(...values) {
    return this.#transfer("write", "bytesWritten", "buffer", values);
  }

  writev(...values) {
    return this.#transfer("writev", "bytesWritten", "buffers", values);
  }

  readFile(options) {
    return this.#use("readFile", (descriptor) => waiting.readFile(descriptor, options));
  }

  writeFile(data, options) {
    return this.#use("writeFile", (descriptor) =>
      waiting.writeFile(descriptor, data, options, true),
    );
  }

  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  createReadStream(options) {
    return new (require("fs").ReadStream)(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return new (require("fs").WriteStream)(undefined, { ...options, fd: this });
  }

  readLines(options) {
    const input = this.createReadStream(options);
    return require("readline").createInterface({ input, crlfDelay: Infinity });
  }

  static {
    for (const name of ["chmod", "chown", "datasync", "stat", "sync", "truncate", "utimes"]) {
      FileHandle.prototype[name] = function (...values) {
        return this.#use(`f${name}`, (descriptor) => sync[`f${name}Sync`](descriptor, ...values));
      };
    }
    Object.assign(FileHandle.prototype, absent("FileHandle", "web streams", "readableWebStream"));
  }
}

module.exports = { FileHandle };
