// process.emitWarning.
"use strict";

const { checkType, wrongType } = require("internal/checks");
const process = require("process");

// What follows the warning is an object, or else a type, a code and a function, each optional.
function readOptions(values) {
  if (typeof values[0] === "object" && values[0] !== null) return values[0];
  const [type, code] = values.filter((value) => typeof value !== "function");
  return { type, code, ctor: values.find((value) => typeof value === "function") };
}

function toError(warning, { type, code, ctor, detail }) {
  if (warning instanceof Error) return warning;
  if (typeof warning !== "string")
    throw wrongType("warning", "of type string or an instance of Error", warning);
  const error = new Error(warning);
  error.name = checkType("type", "string", type || "Warning");
  if (code !== undefined) error.code = checkType("code", "string", code);
  if (typeof detail === "string") error.detail = detail;
  Error.captureStackTrace(error, ctor ?? process.emitWarning);
  return error;
}

function print(warning) {
  if (process.env.NODE_NO_WARNINGS === "1") return;
  const traces =
    process.traceProcessWarnings ||
    (process.traceDeprecation && warning.name === "DeprecationWarning");
  const code = warning.code ? `[${warning.code}] ` : "";
  const detail = typeof warning.detail === "string" ? `${warning.detail}\n` : "";
  const text = traces ? warning.stack : `${warning.name}: ${warning.message}`;
  process.stderr.write(`${code}${text}\n${detail}`);
}

function emitWarning(given, ...rest) {
  const warning = toError(given, readOptions(rest));
  const isDeprecation = warning.name === "DeprecationWarning";
  if (isDeprecation && process.noDeprecation) return;
  native.addTick(() => {
    if (isDeprecation && process.throwDeprecation) throw warning;
    process.emit("warning", warning);
  });
}

module.exports = { emitWarning, print };
