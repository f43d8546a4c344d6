// node:stream is the package readable-stream, which is Node's own implementation. The build makes
// each of its files a module below "internal/readable-stream/" that exports a function to run it.
"use strict";

const { absent } = require("internal/absent");

// The package reads these globals at once, but few programs need them.
const standIns = {
  AggregateError,
  AbortController: function () {
    return new (require("web/abort").AbortController)();
  },
  AbortSignal: { any: (signals) => require("web/abort").AbortSignal.any(signals) },
  Blob: {
    [Symbol.hasInstance]: (value) =>
      typeof value?.arrayBuffer === "function" && value instanceof require("web/blob").Blob,
  },
};

// A name has its dots at the start alone.
function resolve(referrer, name) {
  const folder = referrer.slice(0, referrer.lastIndexOf("/"));
  if (name.startsWith("../")) return resolve(folder, name.slice("../".length));
  return `${folder}/${name.startsWith("./") ? name.slice("./".length) : name}`;
}

// Unlike the library's, its files need each other in circles.
const files = new Map();

function load(path) {
  if (!files.has(path)) {
    const module = { exports: {} };
    const requireFromHere = (name) => {
      if (name.startsWith(".")) return load(resolve(path, name));
      return (name === "process/" && native.hooks.process) || require(name.replace(/\/$/, ""));
    };
    files.set(path, module);
    require(`internal/readable-stream${path}`)(module, module.exports, requireFromHere, standIns);
  }
  return files.get(path).exports;
}

// One of its files asks for the first by a longer way.
files.set("/lib/stream.js", {
  get exports() {
    return load("/stream");
  },
});
const Stream = load("/stream");
const { Readable, Writable, Duplex } = Stream;

// The rest is what Node has added since the release that the package was cut from.
Stream.setDefaultHighWaterMark(false, 64 << 10);
Stream._isUint8Array = ArrayBuffer.isView; // any view will do as a chunk

Stream.duplexPair = function duplexPair(options) {
  const waiting = [undefined, undefined]; // the callback of a write that each side has yet to read
  const createSide = (own, other) =>
    new Duplex({
      ...options,
      read() {
        const callback = waiting[own];
        waiting[own] = undefined;
        callback?.();
      },
      write(chunk, encoding, callback) {
        if (chunk.length === 0) return void native.addTick(callback);
        waiting[other] = callback;
        return void sides[other].push(chunk);
      },
      final(callback) {
        sides[other].once("end", callback).push(null);
      },
    });
  const sides = [createSide(0, 1), createSide(1, 0)];
  return sides;
};

Writable.prototype[Symbol.asyncDispose] ??= async function () {
  const ending = Stream.promises.finished(this).catch(() => {});
  this.destroy();
  await ending;
};

for (const Class of [Readable, Writable, Duplex]) {
  Object.assign(Class, absent(Class.name, "web streams", "fromWeb toWeb"));
}

module.exports = Stream;
