// node:fs/promises. Each promise is settled in a later turn of the event loop.
"use strict";

const synchronous = require("internal/fs/synchronous");

const waiting = () => require("internal/fs/waiting");
const handles = () => require("internal/fs/handle");

function asynchronous(name, run) {
  return { [name]: (...values) => waiting().inLaterTurn(() => run(...values)) }[name];
}

// The file may be a FileHandle, which has a method of the same name.
function onFile(name, file, ...values) {
  const isHandle = typeof file?.fd === "number" && file instanceof handles().FileHandle;
  return isHandle ? file[name](...values) : waiting()[name](file, ...values, true);
}

const promises = {
  constants: require("internal/fs/constants"),
  watch: (path, options) => require("internal/fs/watch").iterateChanges(path, options),
  async *glob(pattern, options) {
    yield* await waiting().inLaterTurn(() => synchronous.globSync(pattern, options));
  },
};

const plainNames =
  "access chmod chown copyFile lchown link lstat lutimes mkdir mkdtemp opendir readdir readlink " +
  "realpath rename rm rmdir stat statfs symlink truncate unlink utimes";
for (const name of plainNames.split(" ")) {
  promises[name] = asynchronous(name, synchronous[`${name}Sync`]);
}

const others = {
  open: async (path, flags, mode) =>
    new (handles().FileHandle)(await waiting().open(path, flags, mode)),
  readFile: (file, options) => onFile("readFile", file, options),
  writeFile: (file, data, options) => onFile("writeFile", file, data, options),
  appendFile: (file, data, options) => onFile("appendFile", file, data, options),
  cp: (from, to, options) => require("internal/fs/copy").cp(from, to, options),
  mkdtempDisposable(prefix, options) {
    const folder = require("internal/fs/names").mkdtempDisposableSync(prefix, options);
    const remove = asynchronous("remove", folder.remove);
    return { path: folder.path, remove, [Symbol.asyncDispose]: remove };
  },
};
for (const name in others) promises[name] = asynchronous(name, others[name]);

module.exports = promises;
