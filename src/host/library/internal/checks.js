// The checks of arguments and options that the modules for files, processes and events share.
"use strict";

const errors = require("web/errors");
const { wrongType, checkType, checkInteger } = errors;

const largestInteger = 2 ** 31 - 1;

// Undefined stands for an empty object.
const checkObject = (name, value = {}) => errors.checkObject(name, value);

function checkArray(name, value) {
  if (!Array.isArray(value)) throw wrongType(name, "an instance of Array", value);
  return value;
}

const checkFunction = (name, value) => checkType(name, "function", value);
const checkCount = (name, value) => checkInteger(name, value, 0, largestInteger);

// The option of this name, which must be a boolean if it is given.
function readFlag(options, name, usual = false) {
  return checkType(`options.${name}`, "boolean", options[name] ?? usual);
}

// `options.signal`, which must be an AbortSignal if it is given.
function readSignal({ signal }) {
  if (signal !== undefined && !(Object(signal) === signal && "aborted" in signal)) {
    throw wrongType("options.signal", "an instance of AbortSignal", signal);
  }
  return signal;
}

class AbortError extends Error {
  code = "ABORT_ERR";
  name = "AbortError";

  constructor(signal) {
    super("The operation was aborted", { cause: signal.reason });
  }
}

function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(signal);
}

// Calls the listener when the signal is aborted, or in a tick if it is already. Returns the
// function that calls this off.
function onAbort(signal, listener) {
  if (signal?.aborted) native.addTick(listener);
  else signal?.addEventListener("abort", listener, { once: true });
  return () => signal?.removeEventListener("abort", listener);
}

// A promise that the signal rejects. `start` gets the function that fulfils it, and returns the one
// that calls its work off.
function abortable(signal, start) {
  return new Promise((resolve, reject) => {
    throwIfAborted(signal);
    const stop = start((value) => {
      forget();
      resolve(value);
    });
    const forget = onAbort(signal, () => {
      stop();
      reject(new AbortError(signal));
    });
  });
}

module.exports = {
  ...errors,
  largestInteger,
  checkObject,
  checkArray,
  checkFunction,
  checkCount,
  readFlag,
  readSignal,
  AbortError,
  throwIfAborted,
  onAbort,
  abortable,
};
