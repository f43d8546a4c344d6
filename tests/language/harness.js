// What every language test can use. A failure is an uncaught exception.
/* exported assert, assertEqual, assertThrows, test */
"use strict";

var assert, assertEqual, assertThrows, test;

{
  // Taken now, since a test may replace them.
  const { is, keys, getPrototypeOf, prototype: objectPrototype } = Object;
  const { isArray } = Array;

  const isPlain = (value) =>
    typeof value === "object" &&
    value !== null &&
    (getPrototypeOf(value) === objectPrototype || getPrototypeOf(value) === null);

  const show = (value, depth = 0) => {
    if (typeof value === "string") return `"${value}"`;
    if (typeof value === "bigint") return `${value}n`;
    if (is(value, -0)) return "-0";
    if (!isArray(value) && !isPlain(value)) return String(value);
    if (depth > 4) return "...";
    if (isArray(value)) return `[${value.map((item) => show(item, depth + 1)).join(", ")}]`;
    const properties = keys(value).map((key) => `${key}: ${show(value[key], depth + 1)}`);
    return `{${properties.join(", ")}}`;
  };

  const areEqual = (a, b) => {
    if (is(a, b)) return true;
    if (isArray(a) && isArray(b)) {
      if (a.length !== b.length) return false;
      for (let i = 0; i < a.length; i++) if (!areEqual(a[i], b[i])) return false;
      return true;
    }
    if (!isPlain(a) || !isPlain(b)) return false;
    const names = keys(a);
    if (names.length !== keys(b).length) return false;
    for (let i = 0; i < names.length; i++) {
      if (!(names[i] in b) || !areEqual(a[names[i]], b[names[i]])) return false;
    }
    return true;
  };

  const fail = (problem, message) => {
    throw new Error(message === undefined ? problem : `${message}: ${problem}`);
  };

  assert = (condition, message) => {
    if (!condition) fail("assertion failed", message);
  };

  // SameValue, and deep for arrays and plain objects.
  assertEqual = (actual, expected, message) => {
    if (!areEqual(actual, expected)) fail(`expected ${show(expected)}, got ${show(actual)}`, message);
  };

  assertThrows = (ErrorType, fn, messagePart = "") => {
    try {
      fn();
    } catch (error) {
      if (!(error instanceof ErrorType)) fail(`expected a ${ErrorType.name}, got ${show(error)}`);
      if (messagePart !== "" && !error.message.includes(messagePart)) {
        fail(`expected a message with ${show(messagePart)}, got ${show(error.message)}`);
      }
      return error;
    }
    fail(`expected a ${ErrorType.name}, but nothing was thrown`);
  };

  // An async test says when it starts and ends, so that the runner notices one that never does.
  test = (name, fn) => {
    const report = (error) => {
      console.error(`failed: ${name}`);
      throw error;
    };
    let result;
    try {
      result = fn();
    } catch (error) {
      report(error);
    }
    if (typeof result?.then !== "function") return;
    console.log(`started: ${name}`);
    result.then(() => console.log(`finished: ${name}`), report);
  };
}
