// node:events. EventEmitter is a plain function, since older code calls it on its own objects, and
// its methods also work on an object that it was never called on.
"use strict";

const { defineLazily, forwardTo } = require("internal/lazy");

const checks = () => require("internal/checks");
const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const captures = Symbol("captureRejections");
const hasWarned = Symbol("hasWarned");
let defaultMaxListeners = 10;

function EventEmitter(options) {
  if (!Object.hasOwn(this, "_events")) this._events = Object.create(null);
  if (options?.captureRejections) this[captures] = checks().readFlag(options, "captureRejections");
}

function checkListener(listener) {
  if (typeof listener !== "function") checks().checkFunction("listener", listener);
}

function checkLimit(name, limit) {
  if (typeof limit === "number" && limit >= 0) return limit;
  throw checks().outOfRange(name, ">= 0", checks().checkType(name, "number", limit));
}

// A list only grows at its end. Any other change replaces it, to spare an `emit` under way.
const listenersOf = (emitter, name) => emitter._events?.[name] ?? [];
const unwrap = (listener) => listener.listener ?? listener;

function add(emitter, name, listener, goesFirst) {
  checkListener(listener);
  if (listenersOf(emitter, "newListener").length > 0)
    emitter.emit("newListener", name, unwrap(listener));
  const lists = (emitter._events ??= Object.create(null));
  if (goesFirst) lists[name] = [listener, ...listenersOf(emitter, name)];
  else (lists[name] ??= []).push(listener);
  const limit = emitter._maxListeners ?? defaultMaxListeners;
  if (limit > 0 && lists[name].length > limit) warnOfLeak(emitter, name, limit);
  return emitter;
}

// Once for each name.
function warnOfLeak(emitter, type, limit) {
  if (!Object.hasOwn(emitter, hasWarned))
    Object.defineProperty(emitter, hasWarned, { value: new Set() });
  if (emitter[hasWarned].has(type)) return;
  emitter[hasWarned].add(type);
  const count = listenersOf(emitter, type).length;
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `[${emitter.constructor?.name}]. MaxListeners is ${limit}. ` +
      "Use emitter.setMaxListeners() to increase limit",
  );
  Object.assign(warning, { name: "MaxListenersExceededWarning", emitter, type, count });
  require("process").emitWarning(warning);
}

// In a tick, so that an error that nobody listens for is an exception and not another rejection.
function captureRejection(emitter, promise, name, values) {
  const report = (error) => {
    if (typeof emitter[captureRejectionSymbol] === "function") {
      emitter[captureRejectionSymbol](error, name, ...values);
      return;
    }
    const before = emitter[captures];
    try {
      emitter[captures] = false;
      emitter.emit("error", error);
    } finally {
      emitter[captures] = before;
    }
  };
  promise.then(undefined, (error) => native.addTick(() => report(error)));
}

function wrapOnce(emitter, name, listener) {
  checkListener(listener);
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
  throw Object.assign(checks().coded(Error, "ERR_UNHANDLED_ERROR", message), { context: error });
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
    checkListener(listener);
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
    if (name === "error" && this._events?.[errorMonitor]) this.emit(errorMonitor, ...values);
    const listeners = listenersOf(this, name);
    const count = listeners.length;
    if (name === "error" && count === 0) throwUnhandled(values[0]);
    for (let i = 0; i < count; i++) {
      const result = Reflect.apply(listeners[i], this, values);
      if (result !== undefined && this[captures] && typeof result?.then === "function") {
        captureRejection(this, result, name, values);
      }
    }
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
  setMaxListeners(limit) {
    this._maxListeners = checkLimit("setMaxListeners", limit);
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },
});
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

Object.defineProperty(EventEmitter.prototype, captures, { value: false, writable: true });

Object.defineProperties(EventEmitter, {
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(limit) {
      defaultMaxListeners = checkLimit("defaultMaxListeners", limit);
    },
  },
  captureRejections: {
    enumerable: true,
    get: () => EventEmitter.prototype[captures],
    set(value) {
      EventEmitter.prototype[captures] = checks().checkType("captureRejections", "boolean", value);
    },
  },
});

// An EventTarget never warns of its listeners, so it only has to remember its limit.
const targetLimits = new WeakMap();

function setMaxListeners(limit = defaultMaxListeners, ...targets) {
  checkLimit("setMaxListeners", limit);
  if (targets.length === 0) defaultMaxListeners = limit;
  for (const target of targets) {
    if (target.setMaxListeners) target.setMaxListeners(limit);
    else targetLimits.set(target, limit);
  }
}

function getEventListeners(emitter, name) {
  if (typeof emitter?.listeners === "function") return emitter.listeners(name);
  const { EventTarget, listenersOf: listenersOfTarget } = require("web/events");
  if (emitter instanceof EventTarget) return listenersOfTarget(emitter, name);
  throw checks().wrongType("emitter", "an instance of EventEmitter or EventTarget", emitter);
}

function createAsyncResourceClass() {
  return class EventEmitterAsyncResource extends EventEmitter {
    #resource;

    constructor(given) {
      const options = typeof given === "string" ? { name: given } : given;
      super(options);
      const { AsyncResource } = require("async_hooks");
      this.#resource = new AsyncResource(options?.name ?? new.target.name, options);
      this.#resource.eventEmitter = this;
    }

    get asyncResource() {
      return this.#resource;
    }

    get asyncId() {
      return this.#resource.asyncId();
    }

    get triggerAsyncId() {
      return this.#resource.triggerAsyncId();
    }

    emit(...values) {
      return this.#resource.runInAsyncScope(super.emit, this, ...values);
    }

    emitDestroy() {
      this.#resource.emitDestroy();
    }
  };
}

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol,
  ...forwardTo("internal/awaiting-events", ["once", "on", "addAbortListener"]),
  setMaxListeners,
  getMaxListeners: (target) =>
    target.getMaxListeners?.() ?? targetLimits.get(target) ?? defaultMaxListeners,
  getEventListeners,
  listenerCount: (emitter, name) => getEventListeners(emitter, name).length,
});
defineLazily(EventEmitter, "EventEmitterAsyncResource", createAsyncResourceClass);
