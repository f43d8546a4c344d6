// node:util.
"use strict";

const { absent } = require("internal/absent");
const { exportLazily } = require("internal/lazy");
const {
  coded,
  wrongType,
  invalidValue,
  checkType,
  checkObject,
  checkInteger,
} = require("web/errors");
const { format, formatWithOptions } = require("web/format");

const promisifyKey = Symbol.for("nodejs.util.promisify.custom");

// So that promisifying it again changes nothing.
function markPromisified(promised) {
  return Object.defineProperty(promised, promisifyKey, { value: promised, configurable: true });
}

function promisify(original) {
  const custom = checkType("original", "function", original)[promisifyKey];
  if (custom) return markPromisified(checkType("util.promisify.custom", "function", custom));
  function promised(...values) {
    return new Promise((resolve, reject) => {
      original.call(this, ...values, (error, value) => (error ? reject(error) : resolve(value)));
    });
  }
  Object.setPrototypeOf(markPromisified(promised), Object.getPrototypeOf(original));
  return Object.defineProperties(promised, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = promisifyKey;

function callbackify(original) {
  function callbackified(...values) {
    const callback = checkType("last argument", "function", values.pop());
    const answer = (...outcome) => require("process").nextTick(() => callback.apply(this, outcome));
    const falsy = () =>
      coded(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value");
    original.apply(this, values).then(
      (value) => answer(null, value),
      (reason) => answer(reason || Object.assign(falsy(), { reason })),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(checkType("original", "function", original));
  if (typeof properties.length?.value === "number") properties.length.value++;
  if (typeof properties.name?.value === "string") properties.name.value += "Callbackified";
  return Object.defineProperties(callbackified, properties);
}

function inherits(Class, Parent) {
  if (Class === undefined || Class === null) throw wrongType("ctor", "of type function", Class);
  if (Parent?.prototype === undefined) throw wrongType("superCtor", "of type function", Parent);
  Object.defineProperty(Class, "super_", { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

const warnedCodes = new Set();

function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) checkType("code", "string", code);
  let hasWarned = false;
  function deprecated(...values) {
    const process = require("process");
    if (!hasWarned && !warnedCodes.has(code) && !process.noDeprecation) {
      hasWarned = true;
      if (code !== undefined) warnedCodes.add(code);
      process.emitWarning(message, "DeprecationWarning", code, deprecated);
    }
    return new.target
      ? Reflect.construct(original, values, new.target)
      : original.apply(this, values);
  }
  if (!modifyPrototype) return deprecated;
  if (original.prototype) deprecated.prototype = original.prototype;
  Object.defineProperty(deprecated, "length", { value: original.length });
  return Object.setPrototypeOf(deprecated, original);
}

// The callback gets the function at its first use.
function debuglog(section, callback) {
  const process = require("process");
  const name = section.toUpperCase();
  const matches = (pattern) =>
    new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`).test(name);
  const enabled = (process.env.NODE_DEBUG ?? "").toUpperCase().split(",").some(matches);
  function log(...values) {
    if (enabled) process.stderr.write(`${name} ${process.pid}: ${format(...values)}\n`);
  }
  let isUsed = false;
  function announceAndLog(...values) {
    if (!isUsed && typeof callback === "function") callback(Object.assign(log, { enabled }));
    isUsed = true;
    log(...values);
  }
  return Object.assign(announceAndLog, { enabled });
}

function codesOf(name) {
  const { colors } = require("web/inspect-text");
  if (typeof name === "string" && name in colors) return colors[name];
  if (!/^#([0-9a-f]{3}){1,2}$/i.test(name))
    throw invalidValue("format", name, "must be in util.inspect.colors, or a hex color");
  const digits = name.slice(1).replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
  return [`38;2;${Uint8Array.fromHex(digits).join(";")}`, 39];
}

// Where the text itself ends the style, the style starts again. Only an intensity must end first.
function applyStyle(text, [on, off]) {
  const [opening, closing] = [`\x1b[${on}m`, `\x1b[${off}m`];
  const resumed = text.replaceAll(closing, (_, at) => {
    if (at + closing.length === text.length) return closing;
    return off === 22 ? closing + opening : opening;
  });
  return opening + resumed + closing;
}

function hasColours(stream) {
  if (stream === undefined) return native.process.hasColours(1);
  if (typeof stream?.write !== "function" && typeof stream?.pipe !== "function")
    throw wrongType("stream", "an instance of Stream", stream);
  if (stream.fd === 1 || stream.fd === 2) return native.process.hasColours(stream.fd);
  if (require("process").env.FORCE_COLOR !== undefined) return native.process.hasColours(1);
  return Boolean(stream.isTTY) && (stream.getColorDepth?.() ?? 4) > 2;
}

function styleText(formats, text, { validateStream = true, stream } = {}) {
  checkType("text", "string", text);
  checkType("options.validateStream", "boolean", validateStream);
  const styles = [formats]
    .flat()
    .filter((name) => name !== "none")
    .map(codesOf);
  return validateStream && !hasColours(stream) ? text : styles.reduceRight(applyStyle, text);
}

function diff(actual, expected) {
  const toItems = (name, value) =>
    Array.isArray(value)
      ? value.map((item, i) => checkType(`${name}[${i}]`, "string", item))
      : checkType(name, "string", value).split("");
  if (actual === expected) return [];
  const { findDifference } = require("internal/difference");
  return findDifference(toItems("actual", actual), toItems("expected", expected));
}

async function aborted(signal, resource) {
  const { checkSignal } = require("web/abort");
  checkSignal("signal", signal);
  if (Object(resource) !== resource) checkObject("resource", resource);
  if (signal.aborted) return;
  await new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
}

// It reads what the `dotenv` package does.
function parseEnv(content) {
  const entry =
    /^[ \t]*(?:export[ \t]+)?([^\s=#][^=\n]*)=[ \t]*(?:(["'`])([^]*?)\2.*|([^#\n]*).*)/gm;
  const values = Object.create(null);
  const text = checkType("content", "string", content).replace(/^\ufeff|\r/g, "");
  for (const [, name, quote, quoted, bare] of text.matchAll(entry))
    values[name.trim()] = quote === '"' ? quoted.replaceAll("\\n", "\n") : (quoted ?? bare.trim());
  return values;
}

function convertProcessSignalToExitCode(name) {
  const { signals } = require("os").constants;
  if (!Object.hasOwn(signals, name)) throw invalidValue("signalCode", name, "must name a signal");
  return 128 + signals[name];
}

function describeSystemError(errno) {
  checkInteger("err", errno, Number.MIN_SAFE_INTEGER, -1);
  return getSystemErrorMap().get(errno) ?? Array(2).fill(`Unknown system error ${errno}`);
}

function getSystemErrorMap() {
  return new Map(native.systemErrors().map((errno) => [errno, native.files.describeError(errno)]));
}

module.exports = {
  _extend: (target, source) => Object.assign(target, typeof source === "object" ? source : null),
  aborted,
  callbackify,
  convertProcessSignalToExitCode,
  debug: debuglog,
  debuglog,
  deprecate,
  diff,
  format,
  formatWithOptions: (options, ...values) =>
    formatWithOptions(checkObject("inspectOptions", options), ...values),
  getSystemErrorMap,
  getSystemErrorMessage: (errno) => describeSystemError(errno)[1],
  getSystemErrorName: (errno) => describeSystemError(errno)[0],
  inherits,
  isArray: Array.isArray,
  isDeepStrictEqual: (a, b, skipPrototype) =>
    require("internal/equality").areDeeplyEqual(a, b, { skipPrototype }),
  markPromiseAsHandled(promise) {
    Promise.prototype.then.call(promise, undefined, () => {});
  },
  parseEnv,
  promisify,
  stripVTControlCharacters: (text) =>
    require("web/layout").stripEscapes(checkType("str", "string", text)),
  styleText,
  toUSVString: (text) => `${text}`.toWellFormed(),
  types: require("util/types"),
  ...absent("util", "workers", "transferableAbortController transferableAbortSignal"),
};
exportLazily(module.exports, {
  "internal/call-sites": ["getCallSites"],
  "internal/media-types": ["MIMEParams", "MIMEType"],
  "internal/parse-arguments": ["parseArgs"],
  "web/encoding": ["TextDecoder", "TextEncoder"],
  "web/inspect": ["inspect"],
});
