// node:async_hooks: AsyncLocalStorage and AsyncResource.
//
// The stores of all storages are one Map, which is never changed. It is the engine's "async value",
// which promise jobs and the event loop carry from where a callback is given to where it runs.
"use strict";

const { absent } = require("internal/absent");
const { checkFunction, checkObject, checkType } = require("internal/checks");
const { asyncValue, setAsyncValue } = native;

function callWith(stores, callback, receiver, values) {
  const outer = asyncValue();
  setAsyncValue(stores);
  try {
    return Reflect.apply(callback, receiver, values);
  } finally {
    setAsyncValue(outer);
  }
}

class AsyncLocalStorage {
  #key = {}; // a new one leaves all stores so far behind
  #name;
  #defaultValue;

  constructor(options) {
    const { name = "", defaultValue } = checkObject("options", options);
    this.#name = `${name}`;
    this.#defaultValue = defaultValue;
  }

  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((callback, ...values) => callback(...values));
  }

  get name() {
    return this.#name;
  }

  #storesWith(store) {
    return new Map(asyncValue()).set(this.#key, store);
  }

  getStore() {
    const stores = asyncValue();
    return stores?.has(this.#key) ? stores.get(this.#key) : this.#defaultValue;
  }

  run(store, callback, ...values) {
    return callWith(this.#storesWith(store), checkFunction("callback", callback), null, values);
  }

  exit(callback, ...values) {
    return this.run(undefined, callback, ...values);
  }

  enterWith(store) {
    setAsyncValue(this.#storesWith(store));
  }

  disable() {
    this.#key = {};
  }
}

let lastId = 1;

class AsyncResource {
  #stores = asyncValue();
  #id = ++lastId;
  #triggerId;

  constructor(type, options = {}) {
    checkType("type", "string", type);
    this.#triggerId = typeof options === "number" ? options : (options.triggerAsyncId ?? 0);
  }

  static bind(callback, type, receiver) {
    return new AsyncResource(type || "bound-anonymous-fn").bind(callback, receiver);
  }

  bind(callback, receiver) {
    const resource = this;
    const { length } = checkFunction("fn", callback);
    function bound(...values) {
      return resource.runInAsyncScope(
        callback,
        receiver === undefined ? this : receiver,
        ...values,
      );
    }
    return Object.defineProperty(bound, "length", { value: length });
  }

  runInAsyncScope(callback, receiver, ...values) {
    return callWith(this.#stores, callback, receiver, values);
  }

  // There are no hooks to tell.
  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#id;
  }

  triggerAsyncId() {
    return this.#triggerId;
  }
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  ...absent(
    "async_hooks",
    "hooks on asynchronous resources",
    "createHook executionAsyncId executionAsyncResource triggerAsyncId",
  ),
};
