// node:timers/promises.
"use strict";

const checks = require("internal/checks");
const timers = require("internal/timers");
const { abortable, checkObject, checkType, readFlag, readSignal, throwIfAborted } = checks;

const checkDelay = (delay) => (delay === undefined ? delay : checkType("delay", "number", delay));

// `start` gets the callback, and returns a Timeout or an Immediate.
function wait(options, start) {
  try {
    const keepsAlive = readFlag(checkObject("options", options), "ref", true);
    return abortable(readSignal(options ?? {}), (resolve) => {
      const timer = start(resolve);
      if (!keepsAlive) timer.unref();
      return () => timer[Symbol.dispose]();
    });
  } catch (error) {
    return Promise.reject(error);
  }
}

const setTimeout = (delay, value, options) =>
  wait(options, (resolve) => timers.setTimeout(resolve, checkDelay(delay), value));
const setImmediate = (value, options) =>
  wait(options, (resolve) => timers.setImmediate(resolve, value));

async function* setInterval(delay, value, options = {}) {
  const signal = readSignal(checkObject("options", options));
  const keepsAlive = readFlag(options, "ref", true);
  throwIfAborted(signal);
  let owed = 0;
  let wake;
  const interval = timers.setInterval(() => {
    owed++;
    wake?.();
  }, checkDelay(delay));
  const stop = () => interval.close();
  if (!keepsAlive) interval.unref();
  const forget = checks.onAbort(signal, stop);
  try {
    for (; ; owed--) {
      if (owed === 0) {
        await abortable(signal, (resolve) => {
          wake = resolve;
          return stop;
        });
      }
      yield value;
    }
  } finally {
    stop();
    forget();
  }
}

const scheduler = {
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
