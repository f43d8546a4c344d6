// Messages between a parent and a child: a line of JSON each, as Node writes them.
"use strict";

const { coded } = require("internal/checks");
const DescriptorStream = require("internal/descriptor-stream");

// Gives the target, which is `process` or a ChildProcess, `send`, `disconnect` and their events.
// Returns the stream.
function connect(target, descriptor) {
  const stream = new DescriptorStream(descriptor, { readable: true, writable: true });
  const waiting = []; // for the first listener
  let unfinished = "";

  const deliver = () => {
    while (waiting.length > 0 && target.listenerCount("message") > 0)
      target.emit("message", waiting.shift());
  };
  target.on("newListener", (name) => name === "message" && native.addTick(deliver));
  stream.setEncoding("utf8").on("data", (text) => {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) {
      native.addTick(() => {
        waiting.push(JSON.parse(line));
        deliver();
      });
    }
  });
  stream.on("error", () => {}); // the `send` that failed reports it
  stream.on("close", () => {
    Object.assign(target, { connected: false, channel: null }).emit("disconnect");
  });

  target.connected = true;
  target.channel = { ref: () => void stream.ref(), unref: () => void stream.unref() };
  target.send = (message, ...rest) => {
    const callback = rest.find((value) => typeof value === "function");
    if (rest[0] && rest[0] !== callback)
      throw require("internal/absent").lacking("a handle in a message", "network");
    const text = JSON.stringify(message);
    if (text === undefined)
      throw coded(TypeError, "ERR_INVALID_ARG_TYPE", "The message has no JSON form");
    const report = (error) =>
      callback ? callback(error ?? null) : error && target.emit("error", error);
    if (target.connected && stream.writable) return stream.write(`${text}\n`, report);
    native.addTick(() => report(coded(Error, "ERR_IPC_CHANNEL_CLOSED", "Channel closed")));
    return false;
  };
  target.disconnect = () => {
    if (!target.connected) {
      target.emit(
        "error",
        coded(Error, "ERR_IPC_DISCONNECTED", "IPC channel is already disconnected"),
      );
      return;
    }
    target.connected = false;
    stream.end(() => stream.destroy());
  };
  return stream;
}

// The channel keeps a child alive only while that listens to it.
function connectToParent(process) {
  const descriptor = Number(process.env.NODE_CHANNEL_FD);
  delete process.env.NODE_CHANNEL_FD;
  native.files.adoptSocket(descriptor);
  const stream = connect(process, descriptor).unref();
  const names = ["message", "disconnect"];
  process.on("newListener", (name) => names.includes(name) && stream.ref());
  process.on("removeListener", (name) => {
    if (names.includes(name) && names.every((each) => process.listenerCount(each) === 0))
      stream.unref();
  });
}

module.exports = { connect, connectToParent };
