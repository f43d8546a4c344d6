// node:util.
"use strict";

const { coded, checkType } = require("internal/errors");
const { format, formatWithOptions } = require("internal/format");
const { inspect } = require("internal/inspect");
const { stripEscapes } = require("internal/layout");
const { TextEncoder, TextDecoder } = require("internal/text");

function promisify(original) {
  checkType("original", "function", original);
  if (original[promisify.custom]) return original[promisify.custom];
  function promised(...values) {
    return new Promise((resolve, reject) => {
      original.call(this, ...values, (error, value) => (error ? reject(error) : resolve(value)));
    });
  }
  return Object.defineProperty(promised, "name", { value: original.name });
}
promisify.custom = Symbol.for("nodejs.util.promisify.custom");

function callbackify(original) {
  checkType("original", "function", original);
  return function (...values) {
    const callback = checkType("callback", "function", values.pop());
    const answer = (...outcome) => native.addTick(() => callback.apply(this, outcome));
    const falsy = () =>
      coded(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value");
    original.apply(this, values).then(
      (value) => answer(null, value),
      (reason) => answer(reason || Object.assign(falsy(), { reason })),
    );
  };
}

function inherits(Class, Parent) {
  Object.defineProperty(Class, "super_", { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

function deprecate(original, message) {
  let hasWarned = false;
  function deprecated(...values) {
    if (!hasWarned) require("process").emitWarning(message, "DeprecationWarning");
    hasWarned = true;
    return new.target
      ? Reflect.construct(original, values, new.target)
      : original.apply(this, values);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

function debuglog(section) {
  const process = require("process");
  const name = section.toUpperCase();
  const matches = (pattern) =>
    new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`).test(name);
  const enabled = (process.env.NODE_DEBUG ?? "").toUpperCase().split(",").some(matches);
  const log = (...values) => {
    if (enabled) process.stderr.write(`${name} ${process.pid}: ${format(...values)}\n`);
  };
  return Object.assign(log, { enabled });
}

function styleText(formats, text, { validateStream = true, stream } = {}) {
  checkType("text", "string", text);
  const codes = [formats].flat().map((name) => {
    if (Object.hasOwn(inspect.colors, name)) return inspect.colors[name];
    throw coded(TypeError, "ERR_INVALID_ARG_VALUE", `There is no format ${inspect(name)}`);
  });
  if (validateStream && !native.process.hasColours(stream?.fd ?? 1)) return text;
  return codes.reduceRight((inner, [on, off]) => `\x1b[${on}m${inner}\x1b[${off}m`, text);
}

module.exports = {
  callbackify,
  debuglog,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual: (a, b) => require("internal/equality").areDeeplyEqual(a, b, true),
  promisify,
  stripVTControlCharacters: stripEscapes,
  styleText,
  TextDecoder,
  TextEncoder,
  types: require("util/types"),
};
