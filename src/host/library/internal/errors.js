// Errors with the codes that Node gives them, and checks of arguments.
"use strict";

function coded(Type, code, message) {
  const error = new Type(message);
  Error.captureStackTrace(error, coded);
  error.code = code;
  return error;
}

function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return `an instance of ${value.constructor?.name ?? "Object"}`;
  return `type ${typeof value} (${require("internal/inspect").inspect(value)})`;
}

// `expected` continues "must be".
function wrongType(name, expected, value) {
  const message = `The "${name}" argument must be ${expected}. Received ${describe(value)}`;
  return coded(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

function outOfRange(name, expected, value) {
  const message = `The value of "${name}" is out of range. It must be ${expected}.`;
  return coded(RangeError, "ERR_OUT_OF_RANGE", `${message} Received ${value}`);
}

function checkType(name, type, value) {
  if (typeof value !== type) throw wrongType(name, `of type ${type}`, value);
  return value;
}

function checkInteger(name, value, lowest, highest) {
  if (!Number.isInteger(checkType(name, "number", value)))
    throw outOfRange(name, "an integer", value);
  if (value < lowest || value > highest)
    throw outOfRange(name, `>= ${lowest} and <= ${highest}`, value);
  return value;
}

const legacyCodes = {
  __proto__: null,
  InvalidCharacterError: 5,
  AbortError: 20,
  DataCloneError: 25,
};

class DOMException extends Error {
  #name;

  constructor(message = "", name = "Error") {
    super(message);
    this.#name = String(name);
    Error.captureStackTrace(this, new.target);
  }

  get name() {
    return #name in this ? this.#name : "Error";
  }

  get code() {
    return legacyCodes[this.name] ?? 0;
  }
}

module.exports = { coded, wrongType, outOfRange, checkType, checkInteger, DOMException };
