// node:fs: its synchronous functions.
"use strict";

const { Buffer } = require("buffer");
const { bytesOf, findEncoding } = require("internal/encodings");
const { coded, wrongType, checkInteger } = require("internal/errors");
const { toPath, hasFailed, codeOf, check, call } = require("internal/system");
const { join, dirname, resolve } = require("path");
const { files } = native;

const constants = { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4, COPYFILE_EXCL: 1, ...files.openFlags };
const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_SYNC } = constants;

const fileTypes = {
  FIFO: 1,
  CharacterDevice: 2,
  Directory: 4,
  BlockDevice: 6,
  File: 8,
  SymbolicLink: 10,
  Socket: 12,
};
const statsFields =
  "dev mode nlink uid gid rdev blksize ino size blocks atimeMs mtimeMs ctimeMs".split(" ");

class Stats {
  constructor(numbers) {
    statsFields.forEach((name, i) => (this[name] = numbers[i]));
  }
}
for (const name of ["atime", "mtime", "ctime"]) {
  Object.defineProperty(Stats.prototype, name, {
    get() {
      return new Date(Math.round(this[`${name}Ms`]));
    },
  });
}

class Dirent {
  #stats;

  constructor(name, parentPath, stats) {
    Object.assign(this, { name, parentPath });
    this.#stats = stats;
  }

  get mode() {
    return this.#stats?.mode;
  }
}

for (const [name, type] of Object.entries(fileTypes)) {
  Stats.prototype[`is${name}`] = Dirent.prototype[`is${name}`] = function () {
    return this.mode >> 12 === type;
  };
}

const toOptions = (options) =>
  typeof options === "string" ? { encoding: options } : (options ?? {});
const toMode = (mode) => (typeof mode === "string" ? parseInt(mode, 8) : mode);

function toFlags(flags) {
  if (typeof flags === "number") return flags;
  if (!/^(rs?|[wa]x?|as)\+?$/.test(flags)) {
    throw coded(
      TypeError,
      "ERR_INVALID_ARG_VALUE",
      `The argument 'flags' is invalid. Received '${flags}'`,
    );
  }
  const access = flags.endsWith("+") ? O_RDWR : flags[0] === "r" ? O_RDONLY : O_WRONLY;
  const letters = { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };
  return [...flags].reduce((all, letter) => all | letters[letter], access);
}

function toBytes(data, encoding) {
  if (typeof data === "string") return findEncoding(encoding).encode(data);
  if (ArrayBuffer.isView(data)) return bytesOf(data);
  throw wrongType("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

function statusOf(path, followsLinks, options) {
  const result = files.stat(toPath(path), followsLinks);
  const isMissing = hasFailed(result) && ["ENOENT", "ENOTDIR"].includes(codeOf(result));
  if (isMissing && options?.throwIfNoEntry === false) return undefined;
  return new Stats(check(result, followsLinks ? "stat" : "lstat", toPath(path)));
}
const findStatus = (path, followsLinks) => statusOf(path, followsLinks, { throwIfNoEntry: false });

const openSync = (path, flags, mode) =>
  call("open", [path], toFlags(flags ?? "r"), toMode(mode ?? 0o666));
const closeSync = (descriptor) => void check(files.close(descriptor), "close");
const fstatSync = (descriptor) => new Stats(check(files.stat(descriptor), "fstat"));

// The range is given as offset, length and position, or as an object of those.
function transfer(syscall, descriptor, view, range) {
  const { 0: first, 1: second, 2: third } = range;
  const { offset, length, position } =
    Object(first) === first ? first : { offset: first, length: second, position: third };
  const start = checkInteger("offset", offset ?? 0, 0, view.byteLength);
  const size = checkInteger(
    "length",
    length ?? view.byteLength - start,
    0,
    view.byteLength - start,
  );
  const bytes = bytesOf(view).subarray(start, start + size);
  return check(files[syscall](descriptor, bytes, Number(position ?? -1)), syscall);
}

const readSync = (descriptor, view, ...range) => transfer("read", descriptor, view, range);

function writeSync(descriptor, data, ...range) {
  if (typeof data !== "string") return transfer("write", descriptor, toBytes(data), range);
  return transfer("write", descriptor, toBytes(data, range[1]), [{ position: range[0] }]);
}

// The file is a path or a descriptor.
function withFile(file, flags, mode, use) {
  if (typeof file === "number") return use(file);
  const descriptor = openSync(file, flags, mode);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

// The size is only a guess: a pipe has none, and a file may grow.
function readToEnd(descriptor) {
  let bytes = new Uint8Array(fstatSync(descriptor).size + 4096);
  let length = 0;
  for (let count; (count = readSync(descriptor, bytes, length)) > 0;) {
    length += count;
    if (length === bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(length * 2));
  }
  return Buffer.from(bytes.buffer.transfer(length));
}

function readFileSync(file, options) {
  const { encoding, flag } = toOptions(options);
  const contents = withFile(file, flag, undefined, readToEnd);
  return encoding ? contents.toString(encoding) : contents;
}

function writeWhole(file, data, options, usualFlag) {
  const { encoding, flag, mode } = toOptions(options);
  const bytes = toBytes(data, encoding);
  withFile(file, flag || usualFlag, mode, (descriptor) => {
    for (let done = 0; done < bytes.length;) done += writeSync(descriptor, bytes, done);
  });
}

const writeFileSync = (file, data, options) => writeWhole(file, data, options, "w");
const appendFileSync = (file, data, options) => writeWhole(file, data, options, "a");

function existsSync(path) {
  try {
    return !hasFailed(files.access(toPath(path), constants.F_OK));
  } catch {
    return false;
  }
}

function readdirSync(path, options) {
  const { withFileTypes, recursive } = toOptions(options);
  const entries = [];
  const folders = [""];
  for (const relative of folders) {
    const folder = relative === "" ? toPath(path) : join(toPath(path), relative);
    for (const name of call("scandir", [folder])) {
      const stats = withFileTypes || recursive ? findStatus(`${folder}/${name}`, false) : undefined;
      entries.push(withFileTypes ? new Dirent(name, folder, stats) : join(relative, name));
      if (recursive && stats?.isDirectory()) folders.push(join(relative, name));
    }
  }
  return entries;
}

// With `recursive`, returns the first folder that it made.
function mkdirSync(path, options) {
  const { recursive, mode = 0o777 } =
    typeof options === "object" ? (options ?? {}) : { mode: options };
  if (!recursive) return void call("mkdir", [path], toMode(mode));
  const missing = [];
  for (let folder = resolve(toPath(path)); !existsSync(folder); folder = dirname(folder))
    missing.unshift(folder);
  if (missing.length === 0 && !statusOf(path, true).isDirectory()) missing.push(path);
  for (const folder of missing) call("mkdir", [folder], toMode(mode));
  return missing[0];
}

function rmSync(path, { force, recursive } = {}) {
  const stats = statusOf(path, false, { throwIfNoEntry: !force });
  if (stats === undefined) return;
  if (!stats.isDirectory()) return void call("unlink", [path]);
  if (!recursive) throw coded(Error, "ERR_FS_EISDIR", `Path is a directory: ${toPath(path)}`);
  for (const name of readdirSync(path)) rmSync(`${toPath(path)}/${name}`, { force, recursive });
  call("rmdir", [path]);
}

function copyFileSync(source, destination, how = 0) {
  const flag = how & constants.COPYFILE_EXCL ? "wx" : "w";
  writeFileSync(destination, readFileSync(source), {
    flag,
    mode: statusOf(source, true).mode & 0o7777,
  });
}

const ftruncateSync = (descriptor, size = 0) =>
  void check(files.ftruncate(descriptor, size), "ftruncate");
const realpathSync = (path) => call("realpath", [path]);
realpathSync.native = realpathSync;

module.exports = {
  constants,
  Stats,
  Dirent,
  openSync,
  closeSync,
  readSync,
  writeSync,
  fstatSync,
  ftruncateSync,
  readFileSync,
  writeFileSync,
  existsSync,
  readdirSync,
  mkdirSync,
  rmSync,
  copyFileSync,
  realpathSync,
  appendFileSync,
  statSync: (path, options) => statusOf(path, true, options),
  lstatSync: (path, options) => statusOf(path, false, options),
  fsyncSync: (descriptor) => void check(files.fsync(descriptor), "fsync"),
  truncateSync: (path, size) =>
    withFile(path, "r+", undefined, (descriptor) => ftruncateSync(descriptor, size)),
  accessSync: (path, mode = constants.F_OK) => void call("access", [path], mode),
  chmodSync: (path, mode) => void call("chmod", [path], toMode(mode)),
  mkdtempSync: (prefix) => call("mkdtemp", [`${toPath(prefix)}XXXXXX`]),
  readlinkSync: (path) => call("readlink", [path]),
  renameSync: (from, to) => void call("rename", [from, to]),
  rmdirSync: (path) => void call("rmdir", [path]),
  symlinkSync: (target, path) => void call("symlink", [target, path]),
  unlinkSync: (path) => void call("unlink", [path]),
};
