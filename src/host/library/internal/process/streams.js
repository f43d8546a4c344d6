// process.stdin, stdout and stderr. Each becomes a stream only when it is used as one, since to load
// node:stream takes longer than all the rest of a short script.
"use strict";

const { inheritLazily } = require("internal/lazy");
const system = native.process;

// Bytes and UTF-8 need no stream, unless the write fails.
function write(stream, chunk, encoding, callback = encoding) {
  const isEncoded = typeof encoding === "string" && encoding !== "utf8";
  const isPlain = typeof chunk === "string" ? !isEncoded : ArrayBuffer.isView(chunk);
  if (!isPlain || Object.hasOwn(stream, "_writableState")) {
    return stream.constructor.prototype.write.call(stream, chunk, encoding, callback);
  }
  const status = system.tryWrite(stream.fd, chunk);
  const error =
    status === 0 ? null : require("internal/descriptor-stream").writeFailure(stream, status);
  if (typeof callback === "function") native.addTick(() => callback(error));
  if (error) stream.destroy(error);
  return !error;
}

// It loads nothing until the terminal changes.
function followSize(stream) {
  const resize = () => stream._refreshSize();
  native.loop.setKeepsAlive(
    native.loop.watchSignal(native.machine.signals().SIGWINCH, resize),
    false,
  );
}

module.exports = function createStandardStream(fd) {
  const size = system.terminalSize(fd);
  const stream = { fd, isTTY: size && true };
  if (fd !== 0) {
    [stream.columns, stream.rows] = size ?? [];
    stream.write = (chunk, encoding, callback) => write(stream, chunk, encoding, callback);
    (native.hooks.streams ??= [])[fd] = stream;
    if (size) followSize(stream);
  }
  const findClass = () =>
    size
      ? require("tty")[fd === 0 ? "ReadStream" : "WriteStream"]
      : require("internal/descriptor-stream");
  const options = { readable: fd === 0, writable: fd !== 0 };
  inheritLazily(
    stream,
    () => findClass().prototype,
    () => findClass().call(stream, fd, options),
  );
  return stream;
};
