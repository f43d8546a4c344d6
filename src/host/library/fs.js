// node:fs, put together from the files in internal/fs.
"use strict";

const { defineLazily, forwardTo } = require("internal/lazy");
const { existsSync, mkdtempDisposableSync } = require("internal/fs/names");
const { Stats, Dirent } = require("internal/fs/stats");
const synchronous = require("internal/fs/synchronous");

const fs = {
  ...synchronous,
  ...require("internal/fs/callbacks")(synchronous, existsSync),
  ...forwardTo("internal/fs/watch", ["watch", "watchFile", "unwatchFile"]),
  existsSync,
  mkdtempDisposableSync,
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  openAsBlob: async (path, { type = "" } = {}) =>
    new (require("buffer").Blob)([synchronous.readFileSync(path)], { type }),
  constants: require("internal/fs/constants"),
  Stats,
  Dirent,
};
fs.realpathSync.native = fs.realpathSync;
fs.realpath.native = fs.realpath;
defineLazily(fs, "promises", () => require("fs/promises"));
defineLazily(fs, "Dir", () => require("internal/fs/dir").Dir);
defineLazily(fs, "ReadStream", () => require("internal/fs/streams").ReadStream);
defineLazily(fs, "WriteStream", () => require("internal/fs/streams").WriteStream);

module.exports = fs;
