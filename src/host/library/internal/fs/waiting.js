// The asynchronous functions that may have to wait for another process, behind a pipe or a terminal.
// They wait in the event loop. Each checks its arguments at once, and then returns a promise.
"use strict";

const { readFlag, readSignal, throwIfAborted, abortable } = require("internal/checks");
const { toPath, codeOf, check } = require("internal/system");
const given = require("internal/fs/arguments");
const { O_NONBLOCK, UV_DIRENT_FIFO, UV_DIRENT_FILE } = require("internal/fs/constants");
const { Contents, joinViews, scatter, closeSync, fsyncSync } = require("internal/fs/contents");
const { typeOf } = require("internal/fs/stats");
const { toDescriptor, toOptions, toBytes, toMode, toFlags } = given;
const { files, loop } = native;

// Timers get their turn between the parts of a large file.
const longestPart = 512 << 10;
const longestSafeWrite = 4096;
const readerPollTime = 10;

// `start` begins something in the loop, and returns its id.
function waitFor(signal, start) {
  return abortable(signal, (resolve) => {
    const id = check(
      start(() => resolve()),
      "poll",
    );
    return () => loop.stop(id);
  });
}

const nextTurn = (signal) => waitFor(signal, loop.post);

// Starts the work at once, and has its outcome wait for a turn, so that timers are not starved.
async function inLaterTurn(work) {
  try {
    return await work();
  } finally {
    await new Promise((resolve) => loop.post(resolve));
  }
}

const waitsToOpen = (path, flags) =>
  (flags & O_NONBLOCK) === 0 && typeOf("stat", path) === UV_DIRENT_FIFO;

// For a descriptor that the program gets, which must be an ordinary one with its other end open.
async function openAsAsked(path, flags, mode) {
  if (!waitsToOpen(path, flags)) return check(files.open(path, flags, mode), "open", path);
  const report = check(files.openOnThread(path, flags, mode), "open", path);
  const outcome = new Int32Array(1);
  try {
    await transferPatiently("read", report, { bytes: outcome, position: -1 });
  } finally {
    closeSync(report);
  }
  return check(outcome[0], "open", path);
}

// For one that stays here, and whose wait a signal can end. Opened as non-blocking, a named pipe
// that is read is not ready until it has a writer, and one that is written fails until it has a
// reader.
async function openPatiently(path, flags, mode, signal) {
  const waits = waitsToOpen(path, flags);
  for (;;) {
    const result = files.open(path, waits ? flags | O_NONBLOCK : flags, mode);
    if (!waits || codeOf(result) !== "ENXIO") return check(result, "open", path);
    await waitFor(signal, (done) => loop.setAlarm(done, native.now() + readerPollTime));
  }
}

async function transferPatiently(syscall, descriptor, { bytes, position }, signal) {
  const writes = syscall === "write";
  for (;;) {
    if (files.isReady(descriptor, writes, 0) || isOneWay(syscall, descriptor)) {
      const result = files[syscall](descriptor, bytes, position);
      if (codeOf(result) !== "EAGAIN") return check(result, syscall);
    }
    await waitFor(signal, (done) => loop.awaitDescriptor(descriptor, writes, done));
  }
}

// The wrong end of a pipe never becomes ready.
const nothing = new Uint8Array(0);
const isOneWay = (syscall, descriptor) =>
  codeOf(files[syscall](descriptor, nothing, -1)) === "EBADF";

// A pipe or a socket that is ready takes only so much without blocking, and its reader may be
// waiting for this very program.
const mayBlock = (descriptor, bytes) =>
  bytes.length > longestSafeWrite && ![UV_DIRENT_FILE, 0].includes(typeOf("fstat", descriptor));

// As a blocking write does, it gives less than all only if a failure follows some success.
async function writeInSafeParts(descriptor, bytes, signal) {
  let done = 0;
  try {
    while (done < bytes.length) {
      const range = { bytes: bytes.subarray(done, done + longestSafeWrite), position: -1 };
      done += await transferPatiently("write", descriptor, range, signal);
    }
  } catch (error) {
    if (done === 0) throw error;
  }
  return done;
}

function transfer(syscall, given, range, signal) {
  const descriptor = toDescriptor(given);
  if (syscall === "write" && range.position < 0 && mayBlock(descriptor, range.bytes))
    return writeInSafeParts(descriptor, range.bytes, signal);
  return transferPatiently(syscall, descriptor, range, signal);
}

const open = (path, flags, mode) =>
  openAsAsked(toPath(path), toFlags(flags), toMode(mode, 0o666));

// The file is a path or a descriptor.
function withFile(file, options, usualFlag, use) {
  const signal = readSignal(options);
  const source = typeof file === "number" ? toDescriptor(file) : toPath(file);
  const [flags, mode] = [toFlags(options.flag || usualFlag), toMode(options.mode, 0o666)];
  return (async () => {
    // A signal that is aborted right after the call leaves the file as it was.
    if (signal !== undefined) await nextTurn(signal);
    if (typeof source === "number") return use(source, signal);
    const descriptor = await openPatiently(source, flags, mode, signal);
    try {
      return await use(descriptor, signal);
    } finally {
      closeSync(descriptor);
    }
  })();
}

function readFile(file, givenOptions) {
  const options = toOptions(givenOptions);
  return withFile(file, options, "r", async (descriptor, signal) => {
    const contents = new Contents(descriptor);
    for (;;) {
      const range = { bytes: contents.room.subarray(0, longestPart), position: -1 };
      const count = await transferPatiently("read", descriptor, range, signal);
      if (!contents.add(count)) return contents.finish(options.encoding);
      if (count === longestPart) await nextTurn(signal);
    }
  });
}

async function writeAll(descriptor, bytes, signal) {
  for (let done = 0; done < bytes.length;) {
    throwIfAborted(signal);
    const range = { bytes: bytes.subarray(done, done + longestPart), position: -1 };
    done += await transfer("write", descriptor, range, signal);
    if (done < bytes.length) await nextTurn(signal);
  }
}

// With `mayIterate`, the data may also be an iterable of parts, such as a stream.
function writeWhole(file, data, givenOptions, usualFlag, mayIterate) {
  const options = toOptions(givenOptions);
  const flushes = readFlag(options, "flush");
  const isWhole = typeof data === "string" || ArrayBuffer.isView(data);
  const iterates =
    mayIterate && !isWhole && (data?.[Symbol.asyncIterator] || data?.[Symbol.iterator]);
  const bytes = iterates ? undefined : toBytes(data, options.encoding);
  if (iterates && Array.isArray(data))
    data.forEach((part) => typeof part === "string" || toBytes(part));
  return withFile(file, options, usualFlag, async (descriptor, signal) => {
    if (!iterates) await writeAll(descriptor, bytes, signal);
    else
      for await (const part of data)
        await writeAll(descriptor, toBytes(part, options.encoding), signal);
    if (flushes) fsyncSync(descriptor);
  });
}

// Gives the buffer, which may be among the options or left out, and the promise of the count.
function read(descriptor, first, ...rest) {
  const [view, ...range] = ArrayBuffer.isView(first)
    ? [first, ...rest]
    : [first?.buffer ?? require("buffer").Buffer.alloc(16384), first];
  return [view, transfer("read", descriptor, given.toRange(view, ...range))];
}

function readv(descriptor, views, position) {
  const range = joinViews(views, position);
  return [views, transfer("read", descriptor, range).then((count) => scatter(range, count))];
}

// Calls "read", "readv", "write" or "writev", and gives the result as a FileHandle does.
async function describeTransfer(name, ...values) {
  const [data, promise] = module.exports[name](...values);
  const countName = name.startsWith("read") ? "bytesRead" : "bytesWritten";
  return {
    __proto__: null,
    [countName]: await promise,
    [name.endsWith("v") ? "buffers" : "buffer"]: data,
  };
}

module.exports = {
  describeTransfer,
  inLaterTurn,
  open,
  readFile,
  writeFile: (file, data, options, mayIterate) => writeWhole(file, data, options, "w", mayIterate),
  appendFile: (file, data, options, mayIterate) => writeWhole(file, data, options, "a", mayIterate),
  read,
  readv,
  write: (descriptor, data, ...range) => [
    data,
    transfer("write", descriptor, given.toWrittenRange(data, ...range)),
  ],
  writev: (descriptor, views, position) => [
    views,
    transfer("write", descriptor, joinViews(views, position)),
  ],
};
