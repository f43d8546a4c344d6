// `opendir`, whose entries are all read when it is opened.
"use strict";

const { coded, checkFunction, checkInteger, readFlag } = require("internal/checks");
const { toPath } = require("internal/system");
const { toOptions } = require("internal/fs/arguments");

// Without a callback, it returns a promise.
function deliver(callback, work) {
  if (callback !== undefined) checkFunction("callback", callback);
  const promise = require("internal/fs/waiting").inLaterTurn(work);
  if (callback === undefined) return promise;
  promise.then(
    (result) => native.addTick(() => callback(null, result)),
    (error) => native.addTick(() => callback(error)),
  );
  return undefined;
}

class Dir {
  #path;
  #entries; // the next is last; undefined once it is closed

  constructor(path, entries) {
    this.#path = path;
    this.#entries = entries.reverse();
  }

  get path() {
    return this.#path;
  }

  #checkOpen() {
    if (!this.#entries) throw coded(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
  }

  readSync() {
    this.#checkOpen();
    return this.#entries.pop() ?? null;
  }

  closeSync() {
    this.#checkOpen();
    this.#entries = undefined;
  }

  read(callback) {
    return deliver(callback, () => this.readSync());
  }

  close(callback) {
    return deliver(callback, () => this.closeSync());
  }

  async *entries() {
    try {
      for (let entry; (entry = this.readSync()) !== null;) yield entry;
    } finally {
      this.#entries = undefined;
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    this.#entries = undefined;
  }

  async [Symbol.asyncDispose]() {
    this.#entries = undefined;
  }
}

function opendirSync(folder, givenOptions) {
  const path = toPath(folder);
  const options = toOptions(givenOptions);
  checkInteger("options.bufferSize", options.bufferSize ?? 32, 1, 2 ** 32 - 1);
  const recursive = readFlag(options, "recursive");
  const listing = { encoding: options.encoding, recursive, withFileTypes: true };
  return new Dir(path, require("internal/fs/names").listFolder(path, listing, false));
}

module.exports = { Dir, opendirSync };
