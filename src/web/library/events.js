// Event, CustomEvent and EventTarget. A target has no parent, so an event has only one phase.
"use strict";

const { coded, wrongType, missingArguments } = require("web/errors");
const { defineInterface, toDictionary } = require("web/interfaces");

const phases = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

// Undefined for what is no event.
let stateOf;

class Event {
  #state;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArguments("type");
    const { bubbles, cancelable, composed } = toDictionary("options", options);
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(bubbles),
      cancelable: Boolean(cancelable),
      composed: Boolean(composed),
      timeStamp: native.now(),
      target: null,
      currentTarget: null,
      isTrusted: false,
      isCanceled: false,
      isStopped: false,
      isStoppedAtOnce: false,
      isPassive: false,
    };
  }

  get type() {
    return this.#state.type;
  }

  get target() {
    return this.#state.target;
  }

  get srcElement() {
    return this.#state.target;
  }

  get currentTarget() {
    return this.#state.currentTarget;
  }

  get eventPhase() {
    return this.#state.currentTarget === null ? phases.NONE : phases.AT_TARGET;
  }

  get bubbles() {
    return this.#state.bubbles;
  }

  get cancelable() {
    return this.#state.cancelable;
  }

  get composed() {
    return this.#state.composed;
  }

  get isTrusted() {
    return this.#state.isTrusted;
  }

  get timeStamp() {
    return this.#state.timeStamp;
  }

  get defaultPrevented() {
    return this.#state.isCanceled;
  }

  get returnValue() {
    return !this.#state.isCanceled;
  }

  set returnValue(value) {
    if (!value) this.preventDefault();
  }

  get cancelBubble() {
    return this.#state.isStopped;
  }

  set cancelBubble(value) {
    if (value) this.#state.isStopped = true;
  }

  composedPath() {
    return this.#state.currentTarget === null ? [] : [this.#state.currentTarget];
  }

  preventDefault() {
    if (this.#state.cancelable && !this.#state.isPassive) this.#state.isCanceled = true;
  }

  stopPropagation() {
    this.#state.isStopped = true;
  }

  stopImmediatePropagation() {
    this.#state.isStopped = this.#state.isStoppedAtOnce = true;
  }

  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw missingArguments("type");
    if (this.#state.currentTarget !== null) return;
    const { composed, timeStamp } = this.#state;
    this.#state = { ...new Event(type, { bubbles, cancelable, composed }).#state, timeStamp };
  }

  static {
    stateOf = (value) => (Object(value) === value && #state in value ? value.#state : undefined);
  }
}
defineInterface(Event, {
  constants: phases,
  shown: ["type", "defaultPrevented", "cancelable", "timeStamp"],
});

class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArguments("type");
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}
defineInterface(CustomEvent);

// What a listener throws does not stop the others. It reaches the host later, as from a job.
function report(error) {
  native.enqueueJob(() => {
    throw error;
  });
}

function invoke({ callback }, target, event) {
  try {
    if (typeof callback === "function") callback.call(target, event);
    else callback.handleEvent?.(event);
  } catch (error) {
    report(error);
  }
}

function isListener(callback) {
  if (callback === null || callback === undefined) return false;
  if (Object(callback) === callback) return true;
  throw wrongType("listener", "an instance of EventListener", callback);
}

const toOptions = (options) => (Object(options) === options ? options : { capture: options });

let dispatch;
let listenersOf;

class EventTarget {
  // For each type, a map from callbacks to listeners for each of the two passes.
  #types = null;

  addEventListener(type, callback, options = undefined) {
    if (arguments.length < 2) throw missingArguments("type", "listener");
    const name = `${type}`;
    const { capture, once, passive, signal } = toOptions(options);
    const abort = signal === undefined ? undefined : require("web/abort");
    abort?.checkSignal("options.signal", signal);
    if (!isListener(callback) || signal?.aborted) return;

    this.#types ??= new Map();
    if (!this.#types.has(name)) this.#types.set(name, [new Map(), new Map()]);
    const listeners = this.#types.get(name)[capture ? 0 : 1];
    if (listeners.has(callback)) return;
    listeners.set(callback, {
      callback,
      once: Boolean(once),
      passive: Boolean(passive),
      stopWatching: abort?.watchSignal(signal, () => this.#remove(name, callback, capture)),
    });
  }

  removeEventListener(type, callback, options = undefined) {
    if (arguments.length < 2) throw missingArguments("type", "listener");
    if (isListener(callback)) this.#remove(`${type}`, callback, toOptions(options).capture);
  }

  dispatchEvent(event) {
    if (arguments.length === 0) throw missingArguments("event");
    if (stateOf(event) === undefined) throw wrongType("event", "an instance of Event", event);
    return this.#dispatch(event, false);
  }

  #remove(type, callback, capture) {
    const passes = this.#types?.get(type);
    const listeners = passes?.[capture ? 0 : 1];
    listeners?.get(callback)?.stopWatching?.();
    if (listeners?.delete(callback) && passes[0].size + passes[1].size === 0)
      this.#types.delete(type);
  }

  #dispatch(event, isTrusted) {
    const state = stateOf(event);
    if (state.currentTarget !== null) {
      const message = `The event "${state.type}" is already being dispatched`;
      throw coded(Error, "ERR_EVENT_RECURSION", message);
    }
    state.isTrusted = isTrusted;
    state.target = state.currentTarget = this;
    try {
      this.#runPass(event, state, true);
      this.#runPass(event, state, false);
    } finally {
      state.currentTarget = null;
      state.isStopped = state.isStoppedAtOnce = state.isPassive = false;
    }
    return !state.isCanceled;
  }

  // A listener that is added meanwhile is not called, nor is one that is removed.
  #runPass(event, state, capture) {
    const listeners = this.#types?.get(state.type)?.[capture ? 0 : 1];
    if (!listeners?.size || state.isStopped) return;
    for (const listener of [...listeners.values()]) {
      if (listeners.get(listener.callback) !== listener) continue;
      if (listener.once) this.#remove(state.type, listener.callback, capture);
      state.isPassive = listener.passive;
      invoke(listener, this, event);
      if (state.isStoppedAtOnce) return;
    }
  }

  static {
    dispatch = (target, event) => target.#dispatch(event, true);
    listenersOf = (target, type) =>
      (target.#types?.get(type) ?? []).flatMap((listeners) => [...listeners.keys()]);
  }
}
defineInterface(EventTarget);

module.exports = {
  Event,
  CustomEvent,
  EventTarget,
  listenersOf,
  fireEvent: (target, type) => dispatch(target, new Event(type)),
};
