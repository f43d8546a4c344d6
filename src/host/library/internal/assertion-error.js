// AssertionError, and the messages that show how two values differ.
"use strict";

const { checkObject } = require("web/errors");

const inspect = (value, options) => require("web/inspect").inspect(value, options);
const isObject = (value) => Object(value) === value;

// Past this many lines that the two share, the rest are skipped.
const sharedLinesShown = 5;

function showFully(value) {
  // An error's stack is not compared, so it is not shown.
  if (value instanceof Error) {
    const stack = { value: "", configurable: true };
    const properties = { ...Object.getOwnPropertyDescriptors(value), stack };
    for (const key of ["name", "message"]) properties[key] = { value: value[key] };
    value = Object.create(Object.getPrototypeOf(value), properties);
  }
  return inspect(value, {
    compact: false,
    customInspect: require("internal/equality").isUrl(value),
    depth: 1000,
    maxArrayLength: null,
    sorted: true,
    getters: true,
  });
}

function skipShared(lines, isFull) {
  if (isFull || lines.length <= sharedLinesShown + 2) return lines;
  return [...lines.slice(0, sharedLinesShown), "...", lines.at(-1)];
}

function showLines(ours, theirs, isFull) {
  const { findDifference, inBoth, onlyInActual } = require("internal/difference");
  const areSame = (a, b) => a === b || `${a},` === b || a === `${b},`;
  const runs = [[]];
  for (const [sign, line] of findDifference(ours, theirs, areSame)) {
    if (sign === inBoth) runs.at(-1).push(`  ${line}`);
    else runs.push([`${sign === onlyInActual ? "+" : "-"} ${line}`], []);
  }
  const lines = runs.flatMap((run) => skipShared(run, isFull));
  const note = lines.includes("...") ? "\n... Skipped lines" : "";
  return `+ actual - expected${note}\n\n${lines.join("\n")}\n`;
}

function showOneLine(a, b, areStrings) {
  const quotes = areStrings ? 4 : 0;
  if (a.length + b.length - quotes <= 12) return `\n${a} !== ${b}\n`;
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const hasCaret = areStrings && shared >= 3 && a.length + b.length <= 80;
  return `+ actual - expected\n\n+ ${a}\n- ${b}\n${hasCaret ? `${" ".repeat(shared + 2)}^\n` : ""}`;
}

const headings = {
  __proto__: null,
  strictEqual: "Expected values to be strictly equal:",
  deepStrictEqual: "Expected values to be strictly deep-equal:",
  partialDeepStrictEqual: "Expected values to be partially and strictly deep-equal:",
};

function describeDifference({ actual, expected, operator, message, diff }) {
  const [a, b] = [showFully(actual), showFully(expected)];
  const areObjects = isObject(actual) && isObject(expected);
  if (a === b)
    return `${message ?? "Values have same structure but are not reference-equal:"}\n\n${a}\n`;
  const isByReference = operator === "strictEqual" && areObjects;
  const heading = isByReference
    ? 'Expected "actual" to be reference-equal to "expected":'
    : headings[operator];
  const [ours, theirs] = [a.split("\n"), b.split("\n")];
  const difference =
    ours.length + theirs.length === 2 && !areObjects
      ? showOneLine(a, b, typeof actual === "string" && typeof expected === "string")
      : showLines(ours, theirs, diff === "full");
  return `${message ?? heading}\n${difference}`;
}

function showAfter(heading, value) {
  const text = showFully(value);
  if (text.includes("\n")) return `${heading}\n\n${text}\n`;
  return heading + (text.length > 5 ? "\n\n" : " ") + text;
}

function describe(details) {
  const { actual, expected, operator, message, diff } = details;
  if (operator in headings) return describeDifference(details);
  if (message !== undefined) return message;
  const longest = diff === "full" ? Infinity : operator === "deepEqual" ? 1024 : 512;
  const show = (value) => {
    const text = showFully(value);
    return text.length > longest ? `${text.slice(0, longest - 3)}...` : text;
  };
  switch (operator) {
    case "notStrictEqual":
      return isObject(actual)
        ? showAfter('Expected "actual" not to be reference-equal to "expected":', actual)
        : showAfter('Expected "actual" to be strictly unequal to:', actual);
    case "notDeepStrictEqual":
      return showAfter('Expected "actual" not to be strictly deep-equal to:', actual);
    case "notDeepEqual":
      return `Expected "actual" not to be loosely deep-equal to:\n\n${show(actual)}`;
    case "deepEqual":
      return (
        `Expected values to be loosely deep-equal:\n\n${show(actual)}\n\n` +
        `should loosely deep-equal\n\n${show(expected)}`
      );
    default:
      return `${show(actual)} ${operator} ${show(expected)}`;
  }
}

class AssertionError extends Error {
  constructor(options) {
    const {
      actual,
      expected,
      operator,
      stackStartFn,
      diff = "simple",
    } = checkObject("options", options);
    const generatedMessage = options.message === undefined || options.message === null;
    const message = generatedMessage ? undefined : String(options.message);
    super(describe({ actual, expected, operator, message, diff }));
    Object.assign(this, {
      generatedMessage,
      code: "ERR_ASSERTION",
      actual,
      expected,
      operator,
      diff,
    });
    // The stack opens with the code, and the name has none.
    const hidden = { writable: true, configurable: true };
    Object.defineProperty(this, "name", { ...hidden, value: "AssertionError [ERR_ASSERTION]" });
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    Object.defineProperty(this, "stack", { ...hidden, value: this.stack });
    this.name = "AssertionError";
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

module.exports = { AssertionError };
