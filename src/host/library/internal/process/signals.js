// Sending and catching signals.
"use strict";

const { coded, checkInteger, largestInteger } = require("internal/checks");
const { hasFailed, briefFailure } = require("internal/system");
const { loop } = native;

const numbers = { __proto__: null, ...native.machine.signals() };
const sources = new Map();

const nameOf = (number) => Object.keys(numbers).find((name) => numbers[name] === number) ?? null;

// From a name or a number.
function toSignal(signal) {
  const number = typeof signal === "string" ? numbers[signal.toUpperCase()] : signal;
  if (Number.isInteger(number) && number >= 0 && number <= 64) return number;
  throw coded(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${String(signal)}`);
}

function kill(given, signal) {
  const id = typeof given === "string" && given !== "" ? Number(given) : given;
  checkInteger("pid", id, -largestInteger, largestInteger);
  const result = native.process.kill(id, toSignal(signal ?? "SIGTERM"));
  if (hasFailed(result)) throw briefFailure(result, "kill");
  return true;
}

// It does not keep the program alive.
function catchSignal(number, listener) {
  const id = loop.watchSignal(number, listener);
  if (hasFailed(id)) throw briefFailure(id, "uv_signal_start");
  loop.setKeepsAlive(id, false);
  return id;
}

function startCatching(name) {
  const number = numbers[name];
  if (number === undefined || sources.has(name)) return;
  sources.set(
    name,
    catchSignal(number, () => require("process").emit(name, name, number)),
  );
}

function stopCatching(name) {
  loop.stop(sources.get(name) ?? 0);
  sources.delete(name);
}

module.exports = { nameOf, toSignal, kill, startCatching, stopCatching };
