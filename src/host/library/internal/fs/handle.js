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
    for (const name of ["read", "readv", "write", "writev"]) {
      FileHandle.prototype[name] = function (...values) {
        return this.#use(name, (descriptor) =>
          waiting.describeTransfer(name, descriptor, ...values),
        );
      };
    }
    for (const name of ["chmod", "chown", "datasync", "stat", "sync", "truncate", "utimes"]) {
      FileHandle.prototype[name] = function (...values) {
        return this.#use(`f${name}`, (descriptor) => sync[`f${name}Sync`](descriptor, ...values));
      };
    }
    Object.assign(FileHandle.prototype, absent("FileHandle", "web streams", "readableWebStream"));
  }
}

module.exports = { FileHandle };
