// fs.ReadStream and fs.WriteStream. They are plain functions, since graceful-fs calls them on objects
// of its own. node:stream is loaded only once one is made.
"use strict";

const {
  coded,
  checkFunction,
  checkInteger,
  outOfRange,
  readFlag,
  readSignal,
} = require("internal/checks");
const { inheritLazily } = require("internal/lazy");
const { toPath } = require("internal/system");
const { toDescriptor, toFlags, toMode, toOptions } = require("internal/fs/arguments");

const state = Symbol("state");
const checkPlace = (name, place) => checkInteger(name, place, 0, Number.MAX_SAFE_INTEGER);

// The functions of `fs` that a stream needs, over a FileHandle.
function operationsOf(handle) {
  const reply = (promise, callback, countName) =>
    promise.then(
      (result) => native.addTick(() => callback(null, result?.[countName])),
      (error) => native.addTick(() => callback(error)),
    );
  return {
    read: (fd, ...values) => reply(handle.read(...values.slice(0, -1)), values.at(-1), "bytesRead"),
    write: (fd, ...values) =>
      reply(handle.write(...values.slice(0, -1)), values.at(-1), "bytesWritten"),
    fsync: (fd, callback) => reply(handle.sync(), callback),
    close: (fd, callback) => reply(handle.close(), callback),
  };
}

// Returns the options for the base class.
function initialize(stream, path, options, usualFlags, transferName) {
  const { fd = null, start, autoClose = true } = options;
  const isHandle = typeof fd === "object" && fd !== null;
  const fs = isHandle ? operationsOf(fd) : (options.fs ?? require("fs"));
  checkFunction(`options.fs.${transferName}`, fs[transferName]);
  stream[state] = { fs, flushes: false, isBusy: false, afterBusy: undefined };
  stream.fd = fd === null ? null : toDescriptor(isHandle ? fd.fd : fd);
  if (fd === null) {
    stream.path = toPath(path);
    toFlags((stream.flags = options.flags ?? usualFlags));
    toMode((stream.mode = options.mode ?? 0o666));
  }
  stream.start = stream.pos = start === undefined ? undefined : checkPlace("start", start);
  stream.autoClose = autoClose;
  if (isHandle) fd.on("close", () => stream.destroy());
  return { ...options, signal: readSignal(options), autoDestroy: autoClose };
}

// `start` gets the callback for a call of `fs`. The descriptor is not closed until that is over.
function whileBusy(stream, start, finish) {
  const own = stream[state];
  own.isBusy = true;
  start(own.fs, (error, count) => {
    own.isBusy = false;
    if (own.afterBusy) own.afterBusy();
    finish(error, count);
  });
}

const sharedMethods = {
  _construct(done) {
    if (typeof this.fd === "number") return done();
    if (this.open) {
      // That of a subclass, which reports by events.
      const { errorMonitor } = require("events");
      const finish = () => {
        this.off("open", finish).off(errorMonitor, finish);
        done();
      };
      this.on("open", finish).on(errorMonitor, finish);
      return this.open();
    }
    return this[state].fs.open(this.path, this.flags, this.mode, (error, descriptor) => {
      if (error) return done(error);
      this.fd = descriptor;
      done();
      this.emit("open", descriptor);
      return this.emit("ready");
    });
  },

  _destroy(cause, done) {
    const { fs, flushes, isBusy } = this[state];
    const descriptor = this.fd;
    const close = (earlier) => fs.close(descriptor, (error) => done(cause ?? earlier ?? error));
    const release = () => (flushes ? fs.fsync(descriptor, close) : close());
    this.fd = null;
    if (descriptor === null) done(cause);
    else if (isBusy) this[state].afterBusy = release;
    else release();
  },

  get pending() {
    return this.fd === null;
  },
};

function ReadStream(path, givenOptions) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, givenOptions);
  const options = toOptions(givenOptions);
  const { start = 0, end = Infinity } = options;
  const baseOptions = initialize(this, path, options, "r", "read");
  this.end = end === Infinity ? end : checkPlace("end", end);
  if (start > end) throw outOfRange("start", `<= "end" (here: ${end})`, start);
  this.bytesRead = 0;
  require("stream").Readable.call(this, baseOptions);
}

Object.assign(ReadStream.prototype, {
  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) return void this.push(null);
    const { Buffer } = require("buffer");
    const buffer = Buffer.allocUnsafeSlow(size);
    const start = (fs, done) => fs.read(this.fd, buffer, 0, size, this.pos, done);
    return whileBusy(this, start, (error, count) => {
      if (this.destroyed) return;
      if (error) return void (this.autoClose ? this.destroy(error) : this.emit("error", error));
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      // A short part is copied, so that it does not keep all of the buffer.
      this.push(
        count === 0 ? null : count < size ? Buffer.from(buffer.subarray(0, count)) : buffer,
      );
    });
  },

  close(callback) {
    if (typeof callback === "function") require("stream").finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, givenOptions) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, givenOptions);
  const options = toOptions(givenOptions);
  const baseOptions = initialize(this, path, options, "w", "write");
  this[state].flushes = readFlag(options, "flush");
  this.bytesWritten = 0;
  require("stream").Writable.call(this, { ...baseOptions, decodeStrings: true });
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

Object.assign(WriteStream.prototype, {
  _write(bytes, encoding, callback) {
    const start = (fs, done) => fs.write(this.fd, bytes, 0, bytes.length, this.pos, done);
    whileBusy(this, start, (error, count) => {
      if (error) return callback(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesWritten += count;
      if (count === bytes.length) return callback();
      if (!this.destroyed) return this._write(bytes.subarray(count), encoding, callback);
      return callback(
        coded(Error, "ERR_STREAM_DESTROYED", "The stream was destroyed during a write"),
      );
    });
  },

  _writev(parts, callback) {
    const { Buffer } = require("buffer");
    this._write(Buffer.concat(parts.map(({ chunk }) => chunk)), "buffer", callback);
  },

  close(callback) {
    if (callback && this.closed) native.addTick(callback);
    else if (callback) this.once("close", callback);
    if (!this.autoClose) this.on("finish", () => this.destroy());
    if (!this.writableEnded) this.end();
  },

  destroySoon() {
    this.end();
  },
});

for (const [{ prototype }, base] of [
  [ReadStream, "Readable"],
  [WriteStream, "Writable"],
]) {
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(sharedMethods));
  inheritLazily(prototype, () => require("stream")[base].prototype);
}

module.exports = { ReadStream, WriteStream };
