// AbortController and AbortSignal.
"use strict";

const { wrongType, checkInteger } = require("web/errors");
const { EventTarget, fireEvent, listenersOf } = require("web/events");
const { defineInterface, toSequence, permit, checkPermit } = require("web/interfaces");

const exception = (message, name) => new (require("web/dom-exception").DOMException)(message, name);
const orAbortError = (reason) =>
  reason === undefined ? exception("This operation was aborted", "AbortError") : reason;

let isSignal;
let signalAbort;
// Calls a function when the signal aborts, before any listener. Returns one that withdraws it.
let watchSignal;

function checkSignal(name, value) {
  if (!isSignal(value)) throw wrongType(name, "an instance of AbortSignal", value);
  return value;
}

// A signal that lives long must not collect all that `AbortSignal.any` has ever made of it. So it
// holds a dependent weakly, in a link, and strongly only while something listens to that.
class Dependents {
  links = [];
  #sweepAt = 16;

  add(link) {
    if (this.links.push(link) < this.#sweepAt) return;
    this.links = this.links.filter(({ weak }) => weak.deref() !== undefined);
    this.#sweepAt = this.links.length * 2 + 16;
  }
}

class AbortSignal extends EventTarget {
  #reason;
  #onabort = null;
  #watchers = new Set();
  #dependents = new Dependents();
  // Of a dependent: its link, and the `Dependents` that have that.
  #dependence = null;

  constructor(given = undefined) {
    checkPermit(given);
    super();
  }

  static abort(reason = undefined) {
    const signal = new AbortSignal(permit);
    signal.#reason = orAbortError(reason);
    return signal;
  }

  static timeout(delay) {
    checkInteger("delay", delay, 0, 2 ** 32 - 1);
    if (typeof globalThis.setTimeout !== "function")
      throw exception("AbortSignal.timeout needs a global setTimeout", "NotSupportedError");
    const signal = new AbortSignal(permit);
    const expire = () =>
      signal.#abort(exception("The operation was aborted due to timeout", "TimeoutError"));
    globalThis.setTimeout(expire, delay)?.unref?.();
    return signal;
  }

  static any(signals) {
    const all = toSequence("signals", signals).map((one, i) => checkSignal(`signals[${i}]`, one));
    const aborted = all.find((one) => one.#reason !== undefined);
    if (aborted) return AbortSignal.abort(aborted.#reason);
    const signal = new AbortSignal(permit);
    const link = { weak: new WeakRef(signal), strong: null };
    const sources = [...new Set(all.flatMap((one) => one.#dependence?.sources ?? one.#dependents))];
    for (const dependents of sources) dependents.add(link);
    signal.#dependence = { link, sources };
    return signal;
  }

  get aborted() {
    return this.#reason !== undefined;
  }

  get reason() {
    return this.#reason;
  }

  get onabort() {
    return this.#onabort;
  }

  set onabort(handler) {
    this.#onabort = Object(handler) === handler ? handler : null;
    if (this.#onabort) this.addEventListener("abort", AbortSignal.#callHandler);
    else this.removeEventListener("abort", AbortSignal.#callHandler);
  }

  throwIfAborted() {
    if (this.#reason !== undefined) throw this.#reason;
  }

  addEventListener(...values) {
    super.addEventListener(...values);
    this.#updateLink();
  }

  removeEventListener(...values) {
    super.removeEventListener(...values);
    this.#updateLink();
  }

  static #callHandler(event) {
    if (typeof this.#onabort === "function") this.#onabort(event);
  }

  #updateLink() {
    if (this.#dependence === null) return;
    const isHeard = this.#watchers.size > 0 || listenersOf(this, "abort").length > 0;
    this.#dependence.link.strong = isHeard && this.#reason === undefined ? this : null;
  }

  // All of them are aborted before the first listener runs.
  #abort(reason) {
    const dependents = this.#dependents.links.splice(0).map((link) => link.weak.deref());
    const signals = [this, ...dependents].filter((one) => one && one.#reason === undefined);
    for (const signal of signals) signal.#reason = reason;
    for (const signal of signals) {
      for (const watcher of signal.#watchers) watcher();
      signal.#watchers.clear();
      signal.#updateLink();
      fireEvent(signal, "abort");
    }
  }

  static {
    isSignal = (value) => Object(value) === value && #reason in value;
    signalAbort = (signal, reason) => signal.#abort(reason);
    watchSignal = (signal, watcher) => {
      signal.#watchers.add(watcher);
      signal.#updateLink();
      return () => {
        signal.#watchers.delete(watcher);
        signal.#updateLink();
      };
    };
  }
}
defineInterface(AbortSignal, { shown: ["aborted"] });

class AbortController {
  #signal = new AbortSignal(permit);

  get signal() {
    return this.#signal;
  }

  abort(reason = undefined) {
    if (!this.#signal.aborted) signalAbort(this.#signal, orAbortError(reason));
  }
}
defineInterface(AbortController, { shown: ["signal"] });

module.exports = { AbortController, AbortSignal, checkSignal, watchSignal };
