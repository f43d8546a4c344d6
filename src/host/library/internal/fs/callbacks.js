// The functions of node:fs that take a callback. The system call is made at once, unless it would
// wait for another process; the callback follows in a later turn of the event loop.
"use strict";

const { checkFunction } = require("internal/checks");
const synchronous = require("internal/fs/synchronous");

const waiting = () => require("internal/fs/waiting");
const later = (callback, ...values) => void native.loop.post(() => callback(...values));
const succeed = (callback, value) =>
  value === undefined ? later(callback, null) : later(callback, null, value);
// These are thrown, and not given to the callback.
const isWrongUse = (error) => /^ERR_(INVALID_|OUT_OF_RANGE|UNKNOWN_ENCODING)/.test(error?.code);

// `run` gets the callback, which is the last argument, and the others.
function takingCallback(run) {
  return (...values) => {
    while (values.length > 0 && values.at(-1) === undefined) values.pop();
    run(checkFunction("cb", values.pop()), values);
  };
}

function fromSync(work) {
  return takingCallback((callback, values) => {
    let result;
    try {
      result = work(...values);
    } catch (error) {
      if (isWrongUse(error)) throw error;
      later(callback, error);
      return;
    }
    succeed(callback, result);
  });
}

function fromPromise(start) {
  return takingCallback((callback, values) => {
    start(...values).then(
      (result) => succeed(callback, result),
      (error) => later(callback, error),
    );
  });
}

const functions = {};
for (const name in synchronous) {
  functions[name.slice(0, -"Sync".length)] = fromSync(synchronous[name]);
}

// What `util.promisify` makes of those whose callback gets other than an error and one result.
const promisified = { exists: (path) => new Promise((resolve) => functions.exists(path, resolve)) };

for (const name of ["read", "readv", "write", "writev"]) {
  functions[name] = takingCallback((callback, values) => {
    const [data, promise] = waiting()[name](...values);
    promise.then(
      (count) => later(callback, null, count, data),
      (error) => later(callback, error, 0, data),
    );
  });
  promisified[name] = (...values) =>
    waiting().inLaterTurn(async () => ({ ...(await waiting().describeTransfer(name, ...values)) }));
}

function rethrow(error) {
  if (error) throw error;
}

const { close } = functions;

module.exports = Object.assign(functions, {
  promisified,
  close: (descriptor, callback = rethrow) => close(descriptor, callback),
  exists: (path, callback) => later(checkFunction("cb", callback), synchronous.existsSync(path)),
  open: fromPromise((path, flags, mode) => waiting().open(path, flags, mode)),
  readFile: fromPromise((file, options) => waiting().readFile(file, options)),
  writeFile: fromPromise((file, data, options) => waiting().writeFile(file, data, options)),
  appendFile: fromPromise((file, data, options) => waiting().appendFile(file, data, options)),
  cp: fromPromise((from, to, options) => require("internal/fs/copy").cp(from, to, options)),
});
