// `once`, `on` and `addAbortListener` of node:events, for an EventEmitter or an EventTarget.
"use strict";

const checks = require("internal/checks");
const { AbortError, checkObject, checkInteger, readSignal, throwIfAborted, onAbort } = checks;

// Returns the function that stops it.
function listen(source, name, listener) {
  if (typeof source?.on === "function") {
    source.on(name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source?.addEventListener !== "function") {
    throw checks.wrongType("emitter", "an instance of EventEmitter or EventTarget", source);
  }
  source.addEventListener(name, listener);
  return () => source.removeEventListener(name, listener);
}

// Listens for the event, and for what makes the wait fail. Returns the functions that stop that.
function listenOrFail(source, name, signal, onEvent, onFailure) {
  throwIfAborted(signal);
  const stops = [
    listen(source, name, onEvent),
    onAbort(signal, () => onFailure(new AbortError(signal))),
  ];
  if (name !== "error" && source.on) stops.push(listen(source, "error", onFailure));
  return stops;
}

function once(source, name, options) {
  return new Promise((resolve, reject) => {
    const settle = (outcome, value) => {
      stops.forEach((stop) => stop());
      outcome(value);
    };
    const signal = readSignal(checkObject("options", options));
    const onEvent = (...values) => settle(resolve, values);
    const stops = listenOrFail(source, name, signal, onEvent, (error) => settle(reject, error));
  });
}

// `pick` makes an item of an event's arguments.
function iterate(source, name, options, pick) {
  const { highWaterMark = Number.MAX_SAFE_INTEGER, lowWaterMark = 1, close = [] } = options;
  checkInteger("options.highWaterMark", highWaterMark, 1, Number.MAX_SAFE_INTEGER);
  checkInteger("options.lowWaterMark", lowWaterMark, 1, Number.MAX_SAFE_INTEGER);
  const takers = [];
  let items = [];
  let taken = 0; // of the items
  let isPaused = false;
  let ending; // gives the result after the last item

  const done = () => Promise.resolve({ value: undefined, done: true });
  const takeEnding = () => {
    const result = ending();
    ending = done;
    return result;
  };
  const finish = (result) => {
    ending ??= result;
    stops.forEach((stop) => stop());
    for (const resolve of takers.splice(0)) resolve(takeEnding());
  };
  const fail = (error) => finish(() => Promise.reject(error));
  const add = (...values) => {
    const item = { value: pick(values), done: false };
    if (takers.length > 0) {
      takers.shift()(item);
    } else if (items.push(item) - taken > highWaterMark && !isPaused) {
      isPaused = true;
      source.pause();
    }
  };
  const stops = listenOrFail(source, name, readSignal(options), add, fail);
  for (const closing of close) stops.push(listen(source, closing, () => finish(done)));

  return {
    __proto__: Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype)),
    next() {
      if (taken === items.length) {
        return ending ? takeEnding() : new Promise((resolve) => takers.push(resolve));
      }
      const item = items[taken++];
      if (taken * 2 >= items.length) [items, taken] = [items.slice(taken), 0];
      if (isPaused && !ending && items.length - taken < lowWaterMark) {
        isPaused = false;
        source.resume();
      }
      return Promise.resolve(item);
    },
    return() {
      finish(done);
      return done();
    },
    throw: fail,
  };
}

const on = (source, name, options) =>
  iterate(source, name, checkObject("options", options), (values) => values);

function addAbortListener(signal, listener) {
  readSignal({ signal: signal ?? null });
  return { [Symbol.dispose]: onAbort(signal, checks.checkFunction("listener", listener)) };
}

module.exports = { once, on, iterate, addAbortListener };
