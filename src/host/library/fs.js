// node:fs, put together from the files in internal/fs.
"use strict";

const { defineLazily, forwardTo } = require("internal/lazy");
const synchronous = require("internal/fs/synchronous");

const callbackNames = Object.keys(synchronous).map((name) => name.slice(0, -"Sync".length));

const fs = {
  ...synchronous,
  ...forwardTo("internal/fs/callbacks", callbackNames),
  ...forwardTo("internal/fs/watch", ["watch", "watchFile", "unwatchFile"]),
  ...forwardTo("internal/fs/names", ["mkdtempDisposableSync"]),
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  openAsBlob: async (path, { type = "" } = {}) =>
    new (require("web/blob").Blob)([await require("internal/fs/waiting").readFile(path)], { type }),
};
fs.realpathSync.native = fs.realpathSync;
fs.realpath.native = fs.realpath;
for (const name of ["exists", "read", "readv", "write", "writev"]) {
  const value = (...values) => require("internal/fs/callbacks").promisified[name](...values);
  Object.defineProperty(fs[name], Symbol.for("nodejs.util.promisify.custom"), { value });
}
defineLazily(fs, "constants", () => require("internal/fs/constants"));
defineLazily(fs, "promises", () => require("fs/promises"));
defineLazily(fs, "Stats", () => require("internal/fs/stats").Stats);
defineLazily(fs, "Dirent", () => require("internal/fs/stats").Dirent);
defineLazily(fs, "Dir", () => require("internal/fs/dir").Dir);
defineLazily(fs, "ReadStream", () => require("internal/fs/streams").ReadStream);
defineLazily(fs, "WriteStream", () => require("internal/fs/streams").WriteStream);

module.exports = fs;
