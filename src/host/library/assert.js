// node:assert.
"use strict";

const { areLooselyEqual, areDeeplyEqual } = require("internal/equality");
const { checkType, wrongType } = require("internal/errors");

const inspect = (value, options) => require("internal/inspect").inspect(value, options);
const showFully = (value) =>
  inspect(value, { compact: false, depth: 100, sorted: true, maxArrayLength: null });

// Marks the lines between the start and the end that the two share.
function showDifference(actual, expected) {
  const [ours, theirs] = [actual, expected].map((value) => showFully(value).split("\n"));
  if (ours.length === 1 && theirs.length === 1 && ours[0].length + theirs[0].length <= 12) {
    return `\n${ours[0]} !== ${theirs[0]}\n`;
  }
  const shortest = Math.min(ours.length, theirs.length);
  let start = 0;
  let end = 0;
  while (start < shortest && ours[start] === theirs[start]) start++;
  while (start + end < shortest && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
  const mark = (sign, lines, from, to) =>
    lines
      .slice(from, to)
      .map((line) => `${sign} ${line}\n`)
      .join("");
  return (
    "+ actual - expected\n\n" +
    mark(" ", ours, 0, start) +
    mark("+", ours, start, ours.length - end) +
    mark("-", theirs, start, theirs.length - end) +
    mark(" ", ours, ours.length - end)
  );
}

const descriptions = {
  __proto__: null,
  strictEqual: (a, b) => `Expected values to be strictly equal:\n${showDifference(a, b)}`,
  deepStrictEqual: (a, b) => `Expected values to be strictly deep-equal:\n${showDifference(a, b)}`,
  deepEqual: (a, b) =>
    `Expected values to be loosely deep-equal:\n\n${showFully(a)}\n\n` +
    `should loosely deep-equal\n\n${showFully(b)}`,
  notStrictEqual: (a) => `Expected "actual" to be strictly unequal to: ${showFully(a)}`,
  notDeepStrictEqual: (a) =>
    `Expected "actual" not to be strictly deep-equal to:\n\n${showFully(a)}\n`,
  notDeepEqual: (a) => `Expected "actual" not to be loosely deep-equal to:\n\n${showFully(a)}`,
  match: (a, b) => `The input did not match the regular expression ${b}. Input:\n\n${inspect(a)}\n`,
  doesNotMatch: (a, b) =>
    `The input was expected to not match the regular expression ${b}. Input:\n\n${inspect(a)}\n`,
};

class AssertionError extends Error {
  constructor({ message, actual, expected, operator, stackStartFn }) {
    const describe =
      descriptions[operator] ?? ((a, b) => `${inspect(a)} ${operator} ${inspect(b)}`);
    super(message ?? describe(actual, expected));
    const generatedMessage = message === undefined || message === null;
    Object.assign(this, { generatedMessage, code: "ERR_ASSERTION", actual, expected, operator });
    Error.captureStackTrace(this, stackStartFn ?? new.target);
  }
}
Object.defineProperty(AssertionError.prototype, "name", {
  value: "AssertionError",
  writable: true,
  configurable: true,
});

// The message is the caller's, and may be an error to throw instead.
function raise(message, generated, details) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ ...details, message: message ?? generated });
  error.generatedMessage = message === undefined || message === null;
  throw error;
}

function comparison(operator, holds) {
  return function compare(actual, expected, message) {
    if (!holds(actual, expected))
      raise(message, undefined, { actual, expected, operator, stackStartFn: compare });
  };
}

function createOk() {
  return function ok(actual, message) {
    const generated = "The expression evaluated to a falsy value";
    if (!actual)
      raise(message, generated, { actual, expected: true, operator: "==", stackStartFn: ok });
  };
}

// What is wrong with the error, or undefined if it is as expected.
function findMismatch(error, expected) {
  if (expected === undefined) return undefined;
  if (expected instanceof RegExp)
    return expected.test(String(error)) ? undefined : descriptions.match(String(error), expected);
  if (typeof expected === "function") {
    if (expected.prototype !== undefined && error instanceof expected) return undefined;
    if (expected === Error || expected.prototype instanceof Error) {
      const received = error?.name ?? inspect(error);
      return `Expected an instance of "${expected.name}". Received "${received}"`;
    }
    return expected.call({}, error) === true
      ? undefined
      : 'The validation function is expected to return "true"';
  }
  if (Object(expected) !== expected)
    throw wrongType("error", "a function, an object or a RegExp", expected);
  for (const key of [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ["name", "message"] : []),
  ]) {
    const [actual, wanted] = [error?.[key], expected[key]];
    if (typeof actual === "string" && wanted instanceof RegExp && wanted.test(actual)) continue;
    if (key in Object(error) && areDeeplyEqual(actual, wanted, true)) continue;
    return descriptions.deepStrictEqual({ [key]: actual }, { [key]: wanted });
  }
  return undefined;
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
  if (typeof promise?.then !== "function")
    throw wrongType("promiseFn", "a function or a promise", promise);
  return promise.then(
    () => null,
    (error) => ({ error }),
  );
}

function expectError(outcome, operator, noun, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  const details = { actual: outcome?.error, expected, operator };
  if (outcome === null) {
    const name = expected?.name ? ` (${expected.name})` : "";
    raise(undefined, `Missing expected ${noun}${name}${message ? `: ${message}` : "."}`, details);
  }
  const mismatch = findMismatch(outcome.error, expected);
  if (mismatch !== undefined) raise(message, mismatch, details);
}

function expectNoError(outcome, operator, noun, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (outcome === null) return;
  const { error } = outcome;
  if (findMismatch(error, expected) !== undefined) throw error;
  const ending = message ? `: ${message}` : ".";
  const text = `Got unwanted ${noun}${ending}\nActual message: "${error?.message}"`;
  raise(undefined, text, { actual: error, expected, operator });
}

const assert = createOk();
const strict = createOk();

Object.assign(assert, {
  AssertionError,
  strict,
  ok: assert,
  equal: comparison("==", areLooselyEqual),
  notEqual: comparison("!=", (a, b) => !areLooselyEqual(a, b)),
  strictEqual: comparison("strictEqual", Object.is),
  notStrictEqual: comparison("notStrictEqual", (a, b) => !Object.is(a, b)),
  deepEqual: comparison("deepEqual", (a, b) => areDeeplyEqual(a, b, false)),
  notDeepEqual: comparison("notDeepEqual", (a, b) => !areDeeplyEqual(a, b, false)),
  deepStrictEqual: comparison("deepStrictEqual", (a, b) => areDeeplyEqual(a, b, true)),
  notDeepStrictEqual: comparison("notDeepStrictEqual", (a, b) => !areDeeplyEqual(a, b, true)),
  match: comparison("match", (text, pattern) => typeof text === "string" && pattern.test(text)),
  doesNotMatch: comparison(
    "doesNotMatch",
    (text, pattern) => typeof text === "string" && !pattern.test(text),
  ),
  fail: (message) => raise(message, "Failed", { operator: "fail", stackStartFn: assert.fail }),
  throws: (action, ...rest) => expectError(outcomeOf(action), "throws", "exception", ...rest),
  doesNotThrow: (action, ...rest) =>
    expectNoError(outcomeOf(action), "doesNotThrow", "exception", ...rest),
  rejects: async (action, ...rest) =>
    expectError(await outcomeOfPromise(action), "rejects", "rejection", ...rest),
  doesNotReject: async (action, ...rest) =>
    expectNoError(await outcomeOfPromise(action), "doesNotReject", "rejection", ...rest),
  ifError(actual) {
    if (actual === undefined || actual === null) return;
    const text = `ifError got unwanted exception: ${actual.message || inspect(actual)}`;
    raise(undefined, text, { actual, expected: null, operator: "ifError" });
  },
});

Object.assign(strict, assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});

module.exports = assert;
