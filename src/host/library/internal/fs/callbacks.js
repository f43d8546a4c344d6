// The functions of node:fs that take a callback. The system call is made at once, unless it would
// wait for another process; the callback follows in a later turn of the event loop.
"use strict";

const { checkFunction } = require("internal/checks");

const waiting = () => require("internal/fs/waiting");
const later = (callback, ...values) => void native.loop.post(() => callback(...values));
const succeed = (callback, value) =>
  value === undefined ? later(callback, null) : later(callback, null, value);
// These are thrown, and not given to the callback.
const isWrongUse = (error) => /^ERR_(INVALID_|OUT_OF_RANGE|UNKNOWN_ENCODING)/.test(error?.code);

// `run` gets the callback, which is the last argument, and the others.
function takingCallback(name, length, run) {
  const wrapper = (...values) => {
    while (values.length > 0 && values.at(-1) === undefined) values.pop();
    run(checkFunction("cb", values.pop()), values);
  };
  return Object.defineProperties(wrapper, { name: { value: name }, length: { value: length } });
}

function fromSync(name, synchronous) {
  return takingCallback(name, synchronous.length + 1, (callback, values) => {
    let result;
    try {
      result = synchronous(...values);
    } catch (error) {
      if (isWrongUse(error)) throw error;
      later(callback, error);
      return;
    }
    succeed(callback, result);
  });
}

function fromPromise(name, length, start) {
  return takingCallback(name, length, (callback, values) => {
    start(...values).then(
      (result) => succeed(callback, result),
      (error) => later(callback, error),
    );
  });
}

// Its callback gets a count and the data, which `util.promisify` gives under these names.
function transferring(name, countName, dataName) {
  const wrapper = takingCallback(name, 6, (callback, values) => {
    const [data, promise] = waiting()[name](...values);
    promise.then(
      (count) => later(callback, null, count, data),
      (error) => later(callback, error, 0, data),
    );
  });
  return withPromisified(wrapper, async (...values) => {
    const [data, promise] = waiting()[name](...values);
    return { [countName]: await waiting().inLaterTurn(() => promise), [dataName]: data };
  });
}

function withPromisified(wrapper, value) {
  return Object.defineProperty(wrapper, Symbol.for("nodejs.util.promisify.custom"), { value });
}

// From the synchronous functions, by their names.
module.exports = function createCallbackFunctions(synchronous, existsSync) {
  const functions = {};
  for (const syncName in synchronous) {
    const name = syncName.slice(0, -"Sync".length);
    functions[name] = fromSync(name, synchronous[syncName]);
  }
  const { close } = functions;
  const rethrow = (error) => {
    if (error) throw error;
  };
  const exists = (path, callback) => later(checkFunction("cb", callback), existsSync(path));
  return Object.assign(functions, {
    close: (descriptor, callback = rethrow) => close(descriptor, callback),
    exists: withPromisified(exists, (path) => new Promise((resolve) => exists(path, resolve))),
    open: fromPromise("open", 4, (path, flags, mode) => waiting().open(path, flags, mode)),
    readFile: fromPromise("readFile", 3, (file, options) => waiting().readFile(file, options)),
    writeFile: fromPromise("writeFile", 4, (file, data, options) =>
      waiting().writeFile(file, data, options),
    ),
    appendFile: fromPromise("appendFile", 4, (file, data, options) =>
      waiting().appendFile(file, data, options),
    ),
    cp: fromPromise("cp", 4, (...values) => require("internal/fs/copy").cp(...values)),
    read: transferring("read", "bytesRead", "buffer"),
    readv: transferring("readv", "bytesRead", "buffers"),
    write: transferring("write", "bytesWritten", "buffer"),
    writev: transferring("writev", "bytesWritten", "buffers"),
  });
};
