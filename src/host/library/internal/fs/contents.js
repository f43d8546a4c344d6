// The synchronous functions that open a file, and read or change what is in it.
"use strict";

const { coded, checkArray, checkInteger, readFlag } = require("internal/checks");
const { toPath, codeOf, check } = require("internal/system");
const given = require("internal/fs/arguments");
const { fstatSync } = require("internal/fs/stats");
const { toDescriptor, toOptions, toBytes, toMode, toFlags, toOwner, toTime } = given;
const { files } = native;

const longestFile = 2 ** 31 - 1;

function openSync(file, flags, mode) {
  const path = toPath(file);
  return check(files.open(path, toFlags(flags), toMode(mode, 0o666)), "open", path);
}

function change(syscall, descriptor, ...values) {
  check(files[syscall](toDescriptor(descriptor), ...values), syscall);
}

const closeSync = (descriptor) => change("close", descriptor);
const toLength = (length = 0) =>
  Math.max(checkInteger("len", length, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), 0);

// A "read" or a "write" that waits, even if the descriptor is non-blocking.
function transferPatiently(syscall, descriptor, bytes, position) {
  for (;;) {
    const result = files[syscall](descriptor, bytes, position);
    if (codeOf(result) !== "EAGAIN") return check(result, syscall);
    files.isReady(descriptor, syscall === "write", -1);
  }
}

function writeAll(descriptor, bytes) {
  for (let done = 0; done < bytes.length;) {
    done += transferPatiently("write", descriptor, bytes.subarray(done), -1);
  }
  return bytes.length;
}

// Another process may have made a standard descriptor non-blocking, which no program expects.
function transfer(syscall, descriptor, { bytes, position }) {
  if (toDescriptor(descriptor) > 2 || position >= 0) {
    return check(files[syscall](descriptor, bytes, position), syscall);
  }
  if (syscall === "write") return writeAll(descriptor, bytes);
  return transferPatiently("read", descriptor, bytes, position);
}

// The range of one buffer that stands for many, so that one system call does for all.
function joinViews(views, position) {
  const parts = checkArray("buffers", views).map((view) =>
    toBytes(given.checkView("buffers", view)),
  );
  return {
    parts,
    bytes: require("buffer").Buffer.concat(parts),
    position: given.toPosition(position),
  };
}

// Hands what was read into a joined range out to its parts.
function scatter({ parts, bytes }, count) {
  let done = 0;
  for (const part of parts) {
    part.set(bytes.subarray(done, Math.min(done + part.length, count)));
    done += part.length;
  }
  return count;
}

function readvSync(descriptor, views, position) {
  const range = joinViews(views, position);
  return scatter(range, transfer("read", descriptor, range));
}

// Collects all of a file. Its size is only a guess: a pipe has none, and a file may grow.
class Contents {
  #bytes;
  #length = 0;

  constructor(descriptor) {
    const { size } = fstatSync(descriptor);
    this.#bytes = new Uint8Array(Contents.#checkSize(size) + (size === 0 ? 8192 : 1));
  }

  static #checkSize(size) {
    if (size <= longestFile) return size;
    throw coded(RangeError, "ERR_FS_FILE_TOO_LARGE", `File size (${size}) is greater than 2 GiB`);
  }

  get room() {
    return this.#bytes.subarray(this.#length);
  }

  // Counts what was read into the room. False at the end.
  add(count) {
    Contents.#checkSize((this.#length += count));
    if (this.#length === this.#bytes.length) {
      const size = Math.min(this.#length * 2, longestFile + 1);
      this.#bytes = new Uint8Array(this.#bytes.buffer.transfer(size));
    }
    return count > 0;
  }

  finish(encoding) {
    if (!encoding || encoding === "buffer") {
      return require("buffer").Buffer.from(this.#bytes.buffer.transfer(this.#length));
    }
    const { decode } = require("internal/encodings").findEncoding(encoding);
    return decode(this.#bytes.subarray(0, this.#length));
  }
}

// The file is a path or a descriptor.
function withFile(file, flags, mode, use) {
  if (typeof file === "number") return use(toDescriptor(file));
  const descriptor = openSync(file, flags, mode);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function readFileSync(file, options) {
  const { encoding, flag } = toOptions(options);
  return withFile(file, flag, undefined, (descriptor) => {
    const contents = new Contents(descriptor);
    while (contents.add(transferPatiently("read", descriptor, contents.room, -1)));
    return contents.finish(encoding);
  });
}

function writeWhole(file, data, givenOptions, usualFlag) {
  const options = toOptions(givenOptions);
  const flushes = readFlag(options, "flush");
  const bytes = toBytes(data, options.encoding);
  withFile(file, options.flag || usualFlag, options.mode, (descriptor) => {
    writeAll(descriptor, bytes);
    if (flushes) change("fsync", descriptor);
  });
}

function truncateSync(path, length) {
  const size = toLength(length);
  withFile(toPath(path), "r+", undefined, (descriptor) => change("ftruncate", descriptor, size));
}

module.exports = {
  Contents,
  joinViews,
  scatter,
  openSync,
  closeSync,
  readSync: (descriptor, view, ...range) =>
    transfer("read", descriptor, given.toRange(view, ...range)),
  writeSync: (descriptor, data, ...range) =>
    transfer("write", descriptor, given.toWrittenRange(data, ...range)),
  readvSync,
  writevSync: (descriptor, views, position) =>
    transfer("write", descriptor, joinViews(views, position)),
  readFileSync,
  writeFileSync: (file, data, options) => writeWhole(file, data, options, "w"),
  appendFileSync: (file, data, options) => writeWhole(file, data, options, "a"),
  truncateSync,
  ftruncateSync: (descriptor, length) => change("ftruncate", descriptor, toLength(length)),
  fsyncSync: (descriptor) => change("fsync", descriptor),
  fdatasyncSync: (descriptor) => change("fdatasync", descriptor),
  fchmodSync: (descriptor, mode) => change("fchmod", descriptor, toMode(mode)),
  fchownSync: (descriptor, user, group) =>
    change("fchown", descriptor, toOwner("uid", user), toOwner("gid", group)),
  futimesSync: (descriptor, accessed, modified) =>
    change("futime", descriptor, toTime(accessed, "atime"), toTime(modified, "mtime")),
};
