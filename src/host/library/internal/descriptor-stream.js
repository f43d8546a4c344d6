// A stream over a descriptor that may make it wait: a pipe, a socket or a terminal. It stands where
// Node has a net.Socket.
"use strict";

const { Buffer } = require("buffer");
const { errorMonitor } = require("events");
const { Duplex } = require("stream");
const { hasFailed, codeOf, briefFailure } = require("internal/system");
const { files, loop } = native;

const state = Symbol("state");
const scratch = Buffer.allocUnsafeSlow(1 << 16);

// With `writesAtOnce`, a write returns only when all is written, as it always does for the standard
// descriptors. Those are never closed.
function DescriptorStream(fd, { readable, writable, writesAtOnce = fd <= 2 }) {
  Duplex.call(this, { readable, writable, allowHalfOpen: false, decodeStrings: !writesAtOnce });
  this.fd = fd;
  this[state] = { reading: 0, writing: 0, keepsAlive: true, writesAtOnce };
  // A program ends once it has paused its input. The stream still reads ahead in a tick.
  this.on("pause", () => loop.post(() => this.readableFlowing === false && stopReading(this)));
  // `pipe` listens for an error, and emits it again if nothing else does.
  this.on(errorMonitor, (error) => error?.syscall === "write" && leaveToSystem(this, error.errno));
}
Object.setPrototypeOf(DescriptorStream.prototype, Duplex.prototype);
Object.setPrototypeOf(DescriptorStream, Duplex);

function stopReading(stream) {
  if (stream[state].reading === 0 || stream.listenerCount("readable") > 0) return;
  loop.stop(stream[state].reading);
  stream[state].reading = 0;
  stream._readableState.reading = false; // so that it asks again
}

// A failure of a standard stream that the program does not listen for is dealt with as that of
// `print` is: so a closed pipe ends it, and even `process.exit` cannot hide lost output.
function leaveToSystem(stream, errno) {
  const isStandard = stream.fd === 1 || stream.fd === 2;
  if (isStandard && stream.listenerCount("error") === 0)
    native.process.noteFailedWrite(stream.fd, errno);
}

DescriptorStream.writeFailure = (stream, status) => {
  leaveToSystem(stream, status);
  return briefFailure(status, "write");
};

function awaitTurn(stream, name, callback) {
  const id = loop.awaitDescriptor(stream.fd, name === "writing", () => {
    stream[state][name] = 0;
    callback();
  });
  if (hasFailed(id)) stream.destroy(briefFailure(id, "poll"));
  else stream[state][name] = id;
}

function setKeepsAlive(stream, keepsAlive) {
  loop.setKeepsAlive(stream[state].reading, (stream[state].keepsAlive = keepsAlive));
  return stream;
}

Object.assign(DescriptorStream.prototype, {
  _read() {
    awaitTurn(this, "reading", () => {
      const count = files.read(this.fd, scratch, -1);
      const code = codeOf(count);
      if (code === "EAGAIN") this._read();
      else if (count > 0) this.push(Buffer.from(scratch.subarray(0, count)));
      // A socket is reset if its other end is closed with input unread.
      else if (count === 0 || code === "ECONNRESET") this.push(null);
      else this.destroy(briefFailure(count, "read"));
    });
    if (!this[state].keepsAlive) this.unref();
  },

  _write(chunk, encoding, callback) {
    if (this[state].writesAtOnce) {
      const isEncoded = typeof chunk === "string" && encoding !== "utf8";
      const status = native.process.tryWrite(
        this.fd,
        isEncoded ? Buffer.from(chunk, encoding) : chunk,
      );
      callback(status === 0 ? undefined : DescriptorStream.writeFailure(this, status));
      return;
    }
    const result = files.write(this.fd, chunk, -1);
    const count = codeOf(result) === "EAGAIN" ? 0 : result;
    if (hasFailed(count)) callback(briefFailure(count, "write"));
    else if (count === chunk.length) callback();
    else awaitTurn(this, "writing", () => this._write(chunk.subarray(count), encoding, callback));
  },

  _final(callback) {
    if (this.fd > 2) files.shutdown(this.fd);
    callback();
  },

  _destroy(error, callback) {
    loop.stop(this[state].reading);
    loop.stop(this[state].writing);
    if (this.fd > 2) files.close(this.fd);
    callback(error);
    if (this.fd !== 1 && this.fd !== 2) return;
    // As in Node, these can be written to whatever has happened.
    native.addTick(() => this._undestroy());
  },

  ref() {
    return setKeepsAlive(this, true);
  },

  unref() {
    return setKeepsAlive(this, false);
  },
});

module.exports = DescriptorStream;
