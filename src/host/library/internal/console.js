// The methods of `console`. Their plainest uses never get here: see console.cpp.
"use strict";

const { format, formatWithOptions } = require("internal/format");
const { inspect } = require("internal/inspect");
const { widthOf } = require("internal/layout");

const output = 1;
const errors = 2;
const counts = new Map();
const timers = new Map();
let indentation = "";

function writeLine(descriptor, text) {
  const line = `${indentation}${text.replaceAll("\n", `\n${indentation}`)}\n`;
  // Programs capture what is logged by replacing `process.stdout.write`.
  if (!native.isLoaded("process")) native.process.write(descriptor, line);
  else require("process")[descriptor === output ? "stdout" : "stderr"].write(line);
}

const optionsFor = (descriptor) => ({ colors: native.process.hasColours(descriptor) });
const log = (...values) => writeLine(output, formatWithOptions(optionsFor(output), ...values));
const error = (...values) => writeLine(errors, formatWithOptions(optionsFor(errors), ...values));

function group(...label) {
  if (label.length > 0) log(...label);
  indentation += "  ";
}

function showDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  return `${(milliseconds / 1000).toFixed(3)}s`;
}

function timeLog(label = "default", ...values) {
  const start = timers.get(`${label}`);
  if (start === undefined) error(`Warning: No such label '${label}' for console.time()`);
  else log("%s: %s", label, showDuration(native.now() - start), ...values);
}

function trace(...values) {
  const holder = { name: "Trace", message: format(...values) };
  Error.captureStackTrace(holder, trace);
  writeLine(errors, holder.stack);
}

// The columns are pairs of a heading and cells, which may have holes.
function drawTable(columns) {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((width, cell) => Math.max(width, widthOf(cell)), widthOf(heading)),
  );
  const rule = (left, middle, right) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const row = (cells) =>
    `│ ${cells.map((cell, i) => cell + " ".repeat(widths[i] - widthOf(cell))).join(" │ ")} │`;
  return [
    rule("┌", "┬", "┐"),
    row(columns.map(([heading]) => heading)),
    rule("├", "┼", "┤"),
    ...columns[0][1].map((_, i) => row(columns.map(([, cells]) => cells[i] ?? ""))),
    rule("└", "┴", "┘"),
  ].join("\n");
}

function showCell(value) {
  const isWide = Object(value) === value && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, {
    ...optionsFor(output),
    depth: isWide ? -1 : 0,
    maxArrayLength: 3,
    breakLength: Infinity,
  });
}

function columnsOf(data, wanted) {
  if (data instanceof Map || data instanceof Set) {
    const indices = ["(iteration index)", [...data].map((_, i) => showCell(i))];
    const values = ["Values", [...data.values()].map(showCell)];
    return data instanceof Set
      ? [indices, values]
      : [indices, ["Key", [...data.keys()].map(showCell)], values];
  }
  const named = Object.create(null);
  const primitives = [];
  Object.values(data).forEach((item, i) => {
    if (wanted === undefined && Object(item) !== item) primitives[i] = showCell(item);
    else {
      for (const key of wanted ?? Object.keys(item)) {
        (named[key] ??= [])[i] = Object.hasOwn(Object(item), key) ? showCell(item[key]) : "";
      }
    }
  });
  const values = primitives.length > 0 ? [["Values", primitives]] : [];
  return [["(index)", Object.keys(data)], ...Object.entries(named), ...values];
}

module.exports = {
  log,
  error,
  group,
  groupCollapsed: group,
  timeLog,
  trace,
  groupEnd() {
    indentation = indentation.slice(2);
  },
  assert(condition, ...values) {
    if (condition) return;
    if (typeof values[0] === "string") error(`Assertion failed: ${values[0]}`, ...values.slice(1));
    else error("Assertion failed", ...values);
  },
  count(label = "default") {
    counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
    log(`${label}: ${counts.get(`${label}`)}`);
  },
  countReset(label = "default") {
    counts.delete(`${label}`);
  },
  dir(value, options) {
    writeLine(output, inspect(value, { customInspect: false, ...optionsFor(output), ...options }));
  },
  table(data, wanted) {
    log(typeof data === "object" && data !== null ? drawTable(columnsOf(data, wanted)) : data);
  },
  time(label = "default") {
    timers.set(`${label}`, native.now());
  },
  timeEnd(label = "default") {
    timeLog(label);
    timers.delete(`${label}`);
  },
};
