// node:assert.
"use strict";

const { AssertionError } = require("internal/assertion-error");
const { areLooselyEqual, areDeeplyEqual } = require("internal/equality");
const { coded, wrongType, invalidValue, missingArguments, checkType } = require("web/errors");
const { classOf } = require("web/native");

const inspect = (value, options) => require("web/inspect").inspect(value, options);
const isError = (value) => value instanceof Error || classOf(value) === "Error";
const isRegExp = (value) => classOf(value) === "RegExp";

// The options of an `Assert`. A method that is taken from its object loses them.
const optionsKey = Symbol("options");
const usualOptions = Object.freeze({});
const optionsOf = (receiver) => receiver?.[optionsKey] ?? usualOptions;

// What the caller gave as the message: text with values to format, a function that makes it, or an
// error to throw instead.
function toMessage([message, ...values], { actual, expected }) {
  if (message === undefined || message === null) return undefined;
  if (isError(message)) throw message;
  if (typeof message === "function") return message(actual, expected);
  if (typeof message !== "string")
    throw wrongType("message", "one of type string or function", message);
  return require("web/format").format(message, ...values);
}

function raise(receiver, given, generated, details) {
  const message = toMessage(given, details);
  const { diff } = optionsOf(receiver);
  const error = new AssertionError({ ...details, diff, message: message ?? generated });
  error.generatedMessage = message === undefined;
  throw error;
}

function comparison(name, holds, operator = name) {
  function compare(actual, expected, ...message) {
    if (arguments.length < 2) throw missingArguments("actual", "expected");
    if (holds(actual, expected, optionsOf(this))) return;
    raise(this, message, undefined, { actual, expected, operator, stackStartFn: compare });
  }
  return Object.defineProperty(compare, "name", { value: name });
}

function describeMismatch(text, pattern, shouldMatch) {
  if (typeof text !== "string") return wrongType("string", "of type string", text).message;
  const verb = shouldMatch ? "did not match" : "was expected to not match";
  return `The input ${verb} the regular expression ${pattern}. Input:\n\n${inspect(text)}\n`;
}

function matching(operator, shouldMatch) {
  return function match(actual, expected, ...message) {
    if (!isRegExp(expected)) throw wrongType("regexp", "an instance of RegExp", expected);
    if (typeof actual === "string" && expected.test(actual) === shouldMatch) return;
    const details = { actual, expected, operator, stackStartFn: match };
    raise(this, message, describeMismatch(actual, expected, shouldMatch), details);
  };
}

function describeFalsy(callee) {
  const call = require("internal/call-sites").quoteCall(callee);
  return `The expression evaluated to a falsy value${call ? `:\n\n  ${call}\n` : ""}`;
}

function createOk() {
  return function ok(actual, ...message) {
    if (actual) return;
    const generated =
      arguments.length === 0
        ? "No value argument passed to `assert.ok()`"
        : (message[0] ?? describeFalsy(ok));
    raise(this, message, generated, { actual, expected: true, operator: "==", stackStartFn: ok });
  };
}

const describeDifference = (actual, expected) =>
  new AssertionError({ actual, expected, operator: "deepStrictEqual" }).message;

function findWrongProperties(error, expected) {
  const keys = [...Object.keys(expected), ...(isError(expected) ? ["name", "message"] : [])];
  if (keys.length === 0) throw invalidValue("error", expected, "may not be an empty object");
  if (typeof error !== "object" || error === null) return describeDifference(error, expected);
  const fits = (key) =>
    typeof error[key] === "string" && isRegExp(expected[key]) && expected[key].test(error[key]);
  const wrong = keys.filter(
    (key) => !fits(key) && !(key in error && areDeeplyEqual(error[key], expected[key])),
  );
  if (wrong.length === 0) return undefined;
  class Comparison {}
  const [ours, theirs] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in error) ours[key] = error[key];
    theirs[key] = (wrong.includes(key) ? expected : error)[key];
  }
  return describeDifference(ours, theirs);
}

// What is wrong with the error, or undefined if it is as expected.
function findMismatch(error, expected) {
  if (expected === undefined || expected === null) return undefined;
  if (isRegExp(expected))
    return expected.test(String(error))
      ? undefined
      : describeMismatch(String(error), expected, true);
  if (typeof expected !== "function") return findWrongProperties(error, expected);
  if (expected.prototype !== undefined && error instanceof expected) return undefined;
  if (expected === Error || expected.prototype instanceof Error) {
    const received = isError(error) ? error.constructor.name : inspect(error, { depth: -1 });
    const wanted = `an instance of "${expected.name}"`;
    const text = `The error is expected to be ${wanted}. Received "${received}"`;
    return isError(error) && error.message ? `${text}\n\nError message:\n\n${error.message}` : text;
  }
  const verdict = expected.call({}, error);
  if (verdict === true) return undefined;
  const subject = `The ${expected.name ? `"${expected.name}" ` : ""}validation function`;
  const text = `${subject} is expected to return "true". Received ${inspect(verdict)}`;
  return isError(error) ? `${text}\n\nCaught error:\n\n${error}` : text;
}

// An outcome is {error}, or null if nothing was thrown.
function outcomeOf(action) {
  checkType("fn", "function", action);
  try {
    action();
    return null;
  } catch (error) {
    return { error };
  }
}

function outcomeOfPromise(action) {
  const promise = typeof action === "function" ? action() : action;
  if (typeof promise?.then === "function") {
    return promise.then(
      () => null,
      (error) => ({ error }),
    );
  }
  if (promise === action)
    throw wrongType("promiseFn", "of type function or an instance of Promise", action);
  const message = 'Expected instance of Promise to be returned from the "promiseFn" function';
  throw coded(TypeError, "ERR_INVALID_RETURN_VALUE", message);
}

// A string in the place of the expectation is the message, and checks nothing.
function checkNotAmbiguous(outcome, text) {
  if (outcome === null || (outcome.error !== text && outcome.error?.message !== text)) return;
  const message = `The "error/message" argument is ambiguous. The error is "${text}" too.`;
  throw coded(TypeError, "ERR_AMBIGUOUS_ARGUMENT", message);
}

function expectError(receiver, stackStartFn, outcome, ...rest) {
  const isMessage = typeof rest[0] === "string" && rest.length === 1;
  const [expected, message] = isMessage ? [undefined, rest[0]] : rest;
  if (isMessage) checkNotAmbiguous(outcome, message);
  if (expected !== undefined && expected !== null && Object(expected) !== expected)
    throw wrongType(
      "error",
      "of type function or an instance of Error, RegExp, or Object",
      expected,
    );
  const details = { actual: outcome?.error, expected, operator: stackStartFn.name, stackStartFn };
  if (outcome === null) {
    const noun = stackStartFn.name === "rejects" ? "rejection" : "exception";
    const name = expected?.name ? ` (${expected.name})` : "";
    const text = `Missing expected ${noun}${name}${message ? `: ${message}` : "."}`;
    raise(receiver, [text], undefined, details);
  }
  const mismatch = findMismatch(outcome.error, expected);
  if (mismatch !== undefined) raise(receiver, [message], mismatch, details);
}

function expectNoError(receiver, stackStartFn, outcome, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (outcome === null) return;
  if (expected && typeof expected !== "function" && !isRegExp(expected))
    throw wrongType("expected", "of type function or an instance of RegExp", expected);
  const { error } = outcome;
  if (findMismatch(error, expected) !== undefined) throw error;
  const operator = stackStartFn.name;
  const noun = operator === "doesNotReject" ? "rejection" : "exception";
  const ending = message ? `: ${message}` : ".";
  const text = `Got unwanted ${noun}${ending}\nActual message: "${error?.message}"`;
  raise(receiver, [text], undefined, { actual: error, expected, operator, stackStartFn });
}

const not = (holds) => (a, b, options) => !holds(a, b, options);
const loosely = (a, b) => areDeeplyEqual(a, b, { isStrict: false });
const partially = (a, b) => areDeeplyEqual(a, b, { isPartial: true });

const methods = {
  fail(message) {
    const text = message === undefined || isError(message) ? message : String(message);
    raise(this, [text], "Failed", { operator: "fail", stackStartFn: methods.fail });
  },
  ok: createOk(),
  equal: comparison("equal", areLooselyEqual, "=="),
  notEqual: comparison("notEqual", not(areLooselyEqual), "!="),
  deepEqual: comparison("deepEqual", loosely),
  notDeepEqual: comparison("notDeepEqual", not(loosely)),
  deepStrictEqual: comparison("deepStrictEqual", areDeeplyEqual),
  notDeepStrictEqual: comparison("notDeepStrictEqual", not(areDeeplyEqual)),
  strictEqual: comparison("strictEqual", Object.is),
  notStrictEqual: comparison("notStrictEqual", not(Object.is)),
  partialDeepStrictEqual: comparison("partialDeepStrictEqual", partially),
  throws(action, ...rest) {
    expectError(this, methods.throws, outcomeOf(action), ...rest);
  },
  async rejects(action, ...rest) {
    expectError(this, methods.rejects, await outcomeOfPromise(action), ...rest);
  },
  doesNotThrow(action, ...rest) {
    expectNoError(this, methods.doesNotThrow, outcomeOf(action), ...rest);
  },
  async doesNotReject(action, ...rest) {
    expectNoError(this, methods.doesNotReject, await outcomeOfPromise(action), ...rest);
  },
  ifError(actual) {
    if (actual === undefined || actual === null) return;
    const hasMessage = typeof actual.message === "string";
    const text = hasMessage ? actual.message || actual.constructor?.name : inspect(actual);
    const details = { actual, expected: null, operator: "ifError", stackStartFn: methods.ifError };
    raise(this, [`ifError got unwanted exception: ${text}`], undefined, details);
  },
  match: matching("match", true),
  doesNotMatch: matching("doesNotMatch", false),
};

const strictMethods = {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
};

class Assert {
  constructor({ diff = "simple", strict = true, skipPrototype = false } = {}) {
    if (diff !== "simple" && diff !== "full")
      throw invalidValue("options.diff", diff, "must be one of: 'simple', 'full'");
    Object.defineProperty(this, optionsKey, { value: { diff, skipPrototype } });
    Object.assign(this, { AssertionError }, strict && strictMethods);
  }
}
Object.assign(Assert.prototype, methods);

const strict = createOk();
const assert = Object.assign(methods.ok, methods, { AssertionError, Assert, strict });
Object.assign(strict, assert, strictMethods);

module.exports = assert;
