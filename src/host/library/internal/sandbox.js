// Makes an object of the caller's stand for the global object of another context.
//
// The global has an accessor for each property of the sandbox, and inherits from a proxy that finds
// those which appear later. Only a declaration puts a value on the global itself; that moves to the
// sandbox when its script ends.
"use strict";

const { makeConfigurable, makeInterceptor } = require("web/native");

// The language fixes these.
const fixedNames = ["undefined", "NaN", "Infinity"];

class Sandbox {
  #object;
  #global;
  #builtins;
  #getters = new Map(); // of the accessors that lead to the object

  constructor(object, global) {
    this.#object = object;
    this.#global = global;
    this.#builtins = Object.getOwnPropertyDescriptors(global);
    Object.setPrototypeOf(this.#builtins, null);
    const inherited = Object.getPrototypeOf(global);
    const isOurs = (key) => key in object && (Object.hasOwn(object, key) || !(key in inherited));
    const traps = {
      has: (target, key) => key in object || key in target,
      get: (target, key, receiver) =>
        isOurs(key) ? this.#read(key) : Reflect.get(target, key, receiver),
      set: (target, key, value, receiver) =>
        receiver === global
          ? Reflect.set(object, key, value) && this.#forward(key)
          : Reflect.set(target, key, value, receiver),
    };
    Object.setPrototypeOf(global, makeInterceptor(new Proxy(Object.create(inherited), traps)));
  }

  #read(key) {
    const value = this.#object[key];
    return value === this.#object ? this.#global : value;
  }

  #forward(key) {
    const get = () => this.#read(key);
    const set = (value) => Reflect.set(this.#object, key, value);
    const enumerable = Object.prototype.propertyIsEnumerable.call(this.#object, key);
    if (Reflect.defineProperty(this.#global, key, { get, set, enumerable, configurable: true }))
      this.#getters.set(key, get);
    return true;
  }

  // Follows what the caller has added and deleted.
  #beforeRun() {
    for (const key of this.#getters.keys()) {
      if (key in this.#object) continue;
      this.#getters.delete(key);
      if (key in this.#builtins) Reflect.defineProperty(this.#global, key, this.#builtins[key]);
      else Reflect.deleteProperty(this.#global, key);
    }
    for (const key of Reflect.ownKeys(this.#object)) {
      if (!this.#getters.has(key) && !fixedNames.includes(key)) this.#forward(key);
    }
  }

  // Follows what scripts have declared, defined and deleted.
  #adopt() {
    for (const key of this.#getters.keys()) {
      if (Object.hasOwn(this.#global, key)) continue;
      this.#getters.delete(key);
      Reflect.deleteProperty(this.#object, key);
    }
    for (const key of Reflect.ownKeys(this.#global)) {
      const property = Object.getOwnPropertyDescriptor(this.#global, key);
      const isUnchanged = this.#getters.has(key)
        ? property.get === this.#getters.get(key)
        : key in this.#builtins && Object.is(property.value, this.#builtins[key].value);
      if (isUnchanged) continue;
      const isVariable = property.writable && property.enumerable;
      const hasMoved = isVariable
        ? Reflect.set(this.#object, key, property.value)
        : Reflect.defineProperty(this.#object, key, property);
      if (!hasMoved) continue;
      makeConfigurable(this.#global, key);
      this.#forward(key);
    }
  }

  run(action) {
    this.#beforeRun();
    try {
      return action();
    } finally {
      this.#adopt();
    }
  }
}

module.exports = { Sandbox };
