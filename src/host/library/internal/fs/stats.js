// What `stat` and `readdir` tell about a file.
"use strict";

const { toPath, hasFailed, codeOf, check } = require("internal/system");
const { toDescriptor } = require("internal/fs/arguments");
const { files } = native;

const times = ["atime", "mtime", "ctime", "birthtime"];
// The bits of a mode above 0o7777, in the order of libuv's UV_DIRENT constants.
const fileTypes = {
  File: 8,
  Directory: 4,
  SymbolicLink: 10,
  FIFO: 1,
  Socket: 12,
  CharacterDevice: 2,
  BlockDevice: 6,
};
const typesOfEntries = [0, ...Object.values(fileTypes)];
const fileType = Symbol("type");

// Ten counts, and then each of the times in seconds and nanoseconds.
const fieldCount = 18;
const numbers = new Float64Array(fieldCount);

function setCounts(stats, fields) {
  stats.dev = fields[0];
  stats.mode = fields[1];
  stats.nlink = fields[2];
  stats.uid = fields[3];
  stats.gid = fields[4];
  stats.rdev = fields[5];
  stats.blksize = fields[6];
  stats.ino = fields[7];
  stats.size = fields[8];
  stats.blocks = fields[9];
}

// Without fields, all is zero.
function Stats(fields = new Float64Array(fieldCount)) {
  setCounts(this, fields);
  this.atimeMs = fields[10] * 1e3 + fields[11] / 1e6;
  this.mtimeMs = fields[12] * 1e3 + fields[13] / 1e6;
  this.ctimeMs = fields[14] * 1e3 + fields[15] / 1e6;
  this.birthtimeMs = fields[16] * 1e3 + fields[17] / 1e6;
}

function BigIntStats(fields = new BigInt64Array(fieldCount)) {
  setCounts(this, new BigUint64Array(fields.buffer));
  const nanoseconds = times.map((name, i) => fields[10 + 2 * i] * 10n ** 9n + fields[11 + 2 * i]);
  times.forEach((name, i) => (this[`${name}Ms`] = nanoseconds[i] / 10n ** 6n));
  times.forEach((name, i) => (this[`${name}Ns`] = nanoseconds[i]));
}
Object.setPrototypeOf(BigIntStats.prototype, Stats.prototype);

for (const name of times) {
  Object.defineProperty(Stats.prototype, name, {
    enumerable: true,
    configurable: true,
    get() {
      return (this[name] = new Date(Math.round(Number(this[`${name}Ms`]))));
    },
    set(value) {
      Object.defineProperty(this, name, {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      });
    },
  });
}

// The type is one of the UV_DIRENT constants.
function Dirent(name, type, parentPath) {
  this.name = name;
  this.parentPath = parentPath;
  this[fileType] = type;
}

for (const [name, type] of Object.entries(fileTypes)) {
  Stats.prototype[`is${name}`] = function () {
    return Number(this.mode) >> 12 === type;
  };
  Dirent.prototype[`is${name}`] = function () {
    return typesOfEntries[this[fileType]] === type;
  };
}

// The UV_DIRENT constant for a path, or zero if it leads nowhere. The call is "stat" or "lstat".
function typeOf(syscall, path) {
  return hasFailed(files[syscall](path, numbers)) ? 0 : typesOfEntries.indexOf(numbers[1] >> 12);
}

const fieldsFor = (options) => (options?.bigint ? new BigInt64Array(fieldCount) : numbers);
const toStats = (fields) => (fields === numbers ? new Stats(fields) : new BigIntStats(fields));

function statusOf(syscall, given, options) {
  const path = toPath(given);
  const fields = fieldsFor(options);
  const result = files[syscall](path, fields);
  const mayBeMissing = options?.throwIfNoEntry === false;
  if (mayBeMissing && ["ENOENT", "ENOTDIR"].includes(codeOf(result))) return undefined;
  check(result, syscall, path);
  return toStats(fields);
}

const statSync = (path, options) => statusOf("stat", path, options);
const lstatSync = (path, options) => statusOf("lstat", path, options);

function fstatSync(descriptor, options) {
  const fields = fieldsFor(options);
  check(files.fstat(toDescriptor(descriptor), fields), "fstat");
  return toStats(fields);
}

function statfsSync(given, options) {
  const path = toPath(given);
  const fields = fieldsFor(options);
  check(files.statfs(path, fields), "statfs", path);
  const names = ["type", "bsize", "blocks", "bfree", "bavail", "files", "ffree"];
  return Object.fromEntries(names.map((name, i) => [name, fields[i]]));
}

module.exports = {
  Stats,
  BigIntStats,
  Dirent,
  typeOf,
  statSync,
  lstatSync,
  fstatSync,
  statfsSync,
};
