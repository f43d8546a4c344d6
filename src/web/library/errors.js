// Errors with the codes that Node gives them, and checks of arguments.
"use strict";

const inspect = (value) => require("web/inspect").inspect(value);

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
  const isLong = typeof value === "string" && value.length > 28;
  return `type ${typeof value} (${inspect(isLong ? `${value.slice(0, 25)}...` : value)})`;
}

const roleOf = (name) => (name.includes(".") ? "property" : "argument");

// `expected` continues "must be".
function wrongType(name, expected, value) {
  const message = `The "${name}" ${roleOf(name)} must be ${expected}. Received ${describe(value)}`;
  return coded(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

function invalidValue(name, value, reason = "is invalid") {
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${inspect(value)}`;
  return coded(TypeError, "ERR_INVALID_ARG_VALUE", message);
}

function outOfRange(name, expected, value) {
  const message = `The value of "${name}" is out of range. It must be ${expected}.`;
  return coded(RangeError, "ERR_OUT_OF_RANGE", `${message} Received ${inspect(value)}`);
}

function missingArguments(...names) {
  const list = `"${names.join('" and "')}" argument${names.length > 1 ? "s" : ""}`;
  return coded(TypeError, "ERR_MISSING_ARGS", `The ${list} must be specified`);
}

function checkType(name, type, value) {
  if (typeof value !== type) throw wrongType(name, `of type ${type}`, value);
  return value;
}

function checkObject(name, value) {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw wrongType(name, "of type object", value);
  return value;
}

function checkInteger(name, value, lowest, highest) {
  if (!Number.isInteger(checkType(name, "number", value)))
    throw outOfRange(name, "an integer", value);
  if (value < lowest || value > highest)
    throw outOfRange(name, `>= ${lowest} && <= ${highest}`, value);
  return value;
}

module.exports = {
  coded,
  wrongType,
  invalidValue,
  outOfRange,
  missingArguments,
  checkType,
  checkObject,
  checkInteger,
};
