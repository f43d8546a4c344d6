// Putting off the loading of a module until a program really needs it.
"use strict";

// An enumerable property whose value is computed when it is first read. Programs copy descriptors,
// so the accessors may outlive it, and find themselves on another object.
function defineLazily(object, name, compute) {
  const plain = (value) => ({ value, writable: true, enumerable: true, configurable: true });
  let known;
  function get() {
    known ??= compute();
    if (Object.getOwnPropertyDescriptor(object, name)?.get === get)
      Reflect.defineProperty(object, name, plain(known));
    return known;
  }
  function set(value) {
    Object.defineProperty(this, name, plain(value));
  }
  Object.defineProperty(object, name, { get, set, enumerable: true, configurable: true });
}

// Lazy properties for exports of other modules, which are listed by module.
function exportLazily(exports, namesByModule) {
  for (const [source, names] of Object.entries(namesByModule)) {
    for (const name of names) defineLazily(exports, name, () => require(source)[name]);
  }
}

// Gives an object its prototype, and then calls `initialize`, at the first use of anything but its
// own properties.
function inheritLazily(object, findPrototype, initialize = () => {}) {
  let prototype;
  const settle = () => {
    if (prototype === undefined) {
      Object.setPrototypeOf(object, (prototype = findPrototype()));
      initialize();
    }
    return prototype;
  };
  const holderOf = (name) => (settle() && Object.hasOwn(object, name) ? object : prototype);
  const traps = {
    get: (target, name, receiver) => Reflect.get(holderOf(name), name, receiver),
    set: (target, name, value, receiver) => Reflect.set(holderOf(name), name, value, receiver),
    has: (target, name) => name in holderOf(name),
    getPrototypeOf: settle,
  };
  Object.setPrototypeOf(object, new Proxy({}, traps));
}

// Functions that load a module, and call its functions of the same names.
function forwardTo(moduleName, names) {
  const functions = {};
  let exports;
  for (const name of names) {
    const forward = { [name]: (...values) => (exports ??= require(moduleName))[name](...values) };
    functions[name] = forward[name];
  }
  return functions;
}

module.exports = { defineLazily, exportLazily, inheritLazily, forwardTo };
