// System calls that throw the errors that Node does.
"use strict";

const { coded, wrongType } = require("internal/errors");
const { files } = native;

// A string, bytes, a "file:" URL object.
function toPath(given) {
  let path = given;
  if (given instanceof Uint8Array) path = require("web/native").decode(given);
  else if (given?.protocol === "file:") path = decodeURIComponent(given.pathname);
  if (typeof path !== "string")
    throw wrongType("path", "of type string or an instance of Buffer or URL", given);
  if (path.includes("\0"))
    throw coded(TypeError, "ERR_INVALID_ARG_VALUE", "A path must not contain null bytes");
  return path;
}

const hasFailed = (result) => typeof result === "number" && result < 0;
const codeOf = (errno) => files.describeError(errno)[0];

// Returns the result of a primitive, unless it is a failure.
function check(result, syscall, ...paths) {
  if (!hasFailed(result)) return result;
  const [code, description] = files.describeError(result);
  const places = paths.map((path) => ` '${path}'`).join(" ->");
  const error = Object.assign(new Error(`${code}: ${description}, ${syscall}${places}`), {
    errno: result,
    code,
    syscall,
  });
  if (paths.length > 0) error.path = paths[0];
  if (paths.length > 1) error.dest = paths[1];
  throw error;
}

function call(syscall, givenPaths, ...rest) {
  const paths = givenPaths.map(toPath);
  return check(files[syscall](...paths, ...rest), syscall, ...paths);
}

module.exports = { toPath, hasFailed, codeOf, check, call };
