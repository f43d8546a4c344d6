// Paths for system calls, and the errors that Node makes of their failures.
"use strict";

const { wrongType, invalidValue } = require("internal/checks");

// From a string, bytes or a "file:" URL. Bytes stay bytes, since a name need not be UTF-8.
function toPath(given, name = "path") {
  let path = given;
  if (typeof path !== "string" && !(path instanceof Uint8Array)) {
    if (!path?.href || !path.protocol) {
      throw wrongType(name, "of type string or an instance of Buffer or URL", given);
    }
    path = require("url").fileURLToPath(given);
  }
  if (path.includes(typeof path === "string" ? "\0" : 0)) {
    throw invalidValue(name, path, "must be a string, Uint8Array, or URL without null bytes");
  }
  return path;
}

function toText(path) {
  return typeof path === "string" ? path : require("buffer").Buffer.from(path).toString();
}

const hasFailed = (result) => typeof result === "number" && result < 0;
// Undefined unless the result is a failure.
const codeOf = (result) => (hasFailed(result) ? native.files.describeError(result)[0] : undefined);

function failure(errno, syscall, ...givenPaths) {
  const [code, description] = native.files.describeError(errno);
  const paths = givenPaths.map(toText);
  const places = paths.map((path) => ` '${path}'`).join(" ->");
  const error = new Error(`${code}: ${description}, ${syscall}${places}`);
  Error.captureStackTrace(error, failure);
  Object.assign(error, { errno, code, syscall });
  if (paths.length > 0) error.path = paths[0];
  if (paths.length > 1) error.dest = paths[1];
  return error;
}

// The form that Node has for streams and processes: "write EPIPE".
function briefFailure(errno, syscall) {
  const code = codeOf(errno);
  return Object.assign(new Error(`${syscall} ${code}`), { errno, code, syscall });
}

// Returns the result of a primitive, unless it is a failure.
function check(result, syscall, ...paths) {
  if (hasFailed(result)) throw failure(result, syscall, ...paths);
  return result;
}

module.exports = { toPath, toText, hasFailed, codeOf, failure, briefFailure, check };
