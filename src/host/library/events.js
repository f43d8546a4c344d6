// node:events. EventEmitter is a plain function, since older code calls it on its own objects, and
// its methods also work on an object that it was never called on.
"use strict";

const { coded, checkType } = require("internal/errors");

function EventEmitter() {
  if (!Object.hasOwn(this, "_events")) this._events = Object.create(null);
}

// A list only grows at its end. Any other change replaces it, to spare an `emit` under way.
const listenersOf = (emitter, name) => emitter._events?.[name] ?? [];
const unwrap = (listener) => listener.listener ?? listener;

function add(emitter, name, listener, goesFirst) {
  checkType("listener", "function", listener);
  if (listenersOf(emitter, "newListener").length > 0)
    emitter.emit("newListener", name, unwrap(listener));
  const lists = (emitter._events ??= Object.create(null));
  if (goesFirst) lists[name] = [listener, ...listenersOf(emitter, name)];
  else (lists[name] ??= []).push(listener);
  return emitter;
}

function wrapOnce(emitter, name, listener) {
  checkType("listener", "function", listener);
  let hasFired = false;
  const wrapper = (...values) => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(name, wrapper);
    return Reflect.apply(listener, emitter, values);
  };
  wrapper.listener = listener;
  return wrapper;
}

function throwUnhandled(error) {
  if (error instanceof Error) throw error;
  const message = `Unhandled error. (${require("web/inspect").inspect(error)})`;
  throw Object.assign(coded(Error, "ERR_UNHANDLED_ERROR", message), { context: error });
}

Object.assign(EventEmitter.prototype, {
  addListener(name, listener) {
    return add(this, name, listener, false);
  },
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  once(name, listener) {
    return this.on(name, wrapOnce(this, name, listener));
  },
  prependOnceListener(name, listener) {
    return this.prependListener(name, wrapOnce(this, name, listener));
  },
  removeListener(name, listener) {
    checkType("listener", "function", listener);
    const listeners = listenersOf(this, name);
    const index = listeners.findLastIndex(
      (each) => each === listener || each.listener === listener,
    );
    if (index < 0) return this;
    if (listeners.length === 1) delete this._events[name];
    else this._events[name] = listeners.toSpliced(index, 1);
    if (listenersOf(this, "removeListener").length > 0)
      this.emit("removeListener", name, unwrap(listener));
    return this;
  },
  removeAllListeners(...names) {
    if (names.length === 0) {
      names = [...this.eventNames().filter((name) => name !== "removeListener"), "removeListener"];
    }
    for (const name of names) {
      for (const listener of listenersOf(this, name).toReversed())
        this.removeListener(name, listener);
    }
    return this;
  },
  emit(name, ...values) {
    const listeners = listenersOf(this, name);
    const count = listeners.length;
    if (name === "error" && count === 0) throwUnhandled(values[0]);
    for (let i = 0; i < count; i++) Reflect.apply(listeners[i], this, values);
    return count > 0;
  },
  listeners(name) {
    return listenersOf(this, name).map(unwrap);
  },
  rawListeners(name) {
    return [...listenersOf(this, name)];
  },
  listenerCount(name, listener) {
    return listenersOf(this, name).filter((each) => !listener || unwrap(each) === listener).length;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
  // The limit is only remembered: there is no warning when it is passed.
  setMaxListeners(limit) {
    this._maxListeners = limit;
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
});
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

// Listens for an event and for errors, and returns the function that stops both.
function listen(emitter, name, onEvent, onError) {
  emitter.on(name, onEvent);
  if (name !== "error") emitter.on("error", onError);
  return () => {
    emitter.removeListener(name, onEvent);
    emitter.removeListener("error", onError);
  };
}

function once(emitter, name) {
  return new Promise((resolve, reject) => {
    const settle = (outcome, value) => {
      stop();
      outcome(value);
    };
    const stop = listen(
      emitter,
      name,
      (...values) => settle(resolve, values),
      (error) => settle(reject, error),
    );
  });
}

function on(emitter, name) {
  const queue = [];
  let wake = () => {};
  const add = (take) => {
    queue.push(take);
    wake();
  };
  const stop = listen(
    emitter,
    name,
    (...values) => add(() => values),
    (error) => add(() => Promise.reject(error)),
  );
  return (async function* () {
    try {
      for (;;) {
        if (queue.length === 0) await new Promise((resolve) => (wake = resolve));
        yield queue.shift()();
      }
    } finally {
      stop();
    }
  })();
}

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  defaultMaxListeners: 10,
  once,
  on,
  getEventListeners: (emitter, name) => emitter.listeners(name),
});
