// The methods of `console`. Their plainest uses never get here: see console.cpp.
"use strict";

const { wrongType } = require("web/errors");
const { format, formatWithOptions } = require("web/format");

const inspect = (value, options) => require("web/inspect").inspect(value, options);

// As `LogLevel`.
const Level = { debug: 0, log: 1, info: 2, warn: 3, error: 4 };

function showDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const clock = new Date(milliseconds).toISOString().slice(14, -1);
  const hours = Math.floor(milliseconds / 3_600_000);
  return hours > 0 ? `${hours}:${clock} (h:mm:ss.mmm)` : `${clock.replace(/^0/, "")} (m:ss.mmm)`;
}

// The output has `write(level, text)` and `hasColours(level)`. It may have `warn(message)` for a
// misuse, `clear()`, `inspectOptions(level)` and a `groupIndentation`.
function createMethods(output) {
  const counts = new Map();
  const timers = new Map();
  const step = output.groupIndentation ?? 2;
  let indentation = "";

  const write = (level, text) =>
    output.write(
      level,
      indentation === "" ? text : indentation + text.replaceAll("\n", `\n${indentation}`),
    );
  const optionsFor = (level) => ({
    colors: output.hasColours(level),
    ...output.inspectOptions?.(level),
  });
  const print = (level, values) => write(level, formatWithOptions(optionsFor(level), ...values));
  const log = (...values) => print(Level.log, values);
  const complain = (message) =>
    output.warn ? output.warn(message) : write(Level.warn, `Warning: ${message}`);

  function group(...label) {
    if (label.length > 0) log(...label);
    indentation += " ".repeat(step);
  }

  function logTime(method, label, values) {
    if (!timers.has(label)) complain(`No such label '${label}' for console.${method}()`);
    else log("%s: %s", label, showDuration(native.now() - timers.get(label)), ...values);
  }

  return {
    log,
    dirxml: log,
    debug: (...values) => print(Level.debug, values),
    info: (...values) => print(Level.info, values),
    warn: (...values) => print(Level.warn, values),
    error: (...values) => print(Level.error, values),
    group,
    groupCollapsed: group,
    groupEnd() {
      indentation = indentation.slice(step);
    },
    assert(condition, ...values) {
      if (condition) return;
      const opening = typeof values[0] === "string" ? `: ${values.shift()}` : "";
      print(Level.warn, [`Assertion failed${opening}`, ...values]);
    },
    clear() {
      output.clear?.();
    },
    count(label = "default") {
      const name = `${label}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      log(`${name}: ${counts.get(name)}`);
    },
    countReset(label = "default") {
      if (!counts.delete(`${label}`)) complain(`Count for '${label}' does not exist`);
    },
    dir(value, options) {
      write(
        Level.log,
        inspect(value, { customInspect: false, ...optionsFor(Level.log), ...options }),
      );
    },
    table(data, wanted) {
      if (wanted !== undefined && !Array.isArray(wanted))
        throw wrongType("properties", "an instance of Array", wanted);
      if (typeof data !== "object" || data === null) log(data);
      else log(require("web/table").drawTable(data, wanted, optionsFor(Level.log)));
    },
    time(label = "default") {
      if (timers.has(`${label}`)) complain(`Label '${label}' already exists for console.time()`);
      else timers.set(`${label}`, native.now());
    },
    timeLog(label = "default", ...values) {
      logTime("timeLog", `${label}`, values);
    },
    timeEnd(label = "default") {
      logTime("timeEnd", `${label}`, []);
      timers.delete(`${label}`);
    },
    trace: function trace(...values) {
      const holder = { name: "Trace", message: format(...values) };
      Error.captureStackTrace(holder, trace);
      print(Level.error, [holder.stack]);
    },
    // These are for a debugger, and Node too does nothing without one.
    profile() {},
    profileEnd() {},
    timeStamp() {},
  };
}

module.exports = { createMethods, Level };
