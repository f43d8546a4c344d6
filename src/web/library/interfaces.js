// Gives a class the form that Web IDL gives an interface, and converts arguments as it does.
"use strict";

const { coded, wrongType } = require("web/errors");

const customInspect = Symbol.for("nodejs.util.inspect.custom");

function defineHidden(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
}

function makeEnumerable(object, exceptions) {
  for (const key of Object.getOwnPropertyNames(object)) {
    if (!exceptions.includes(key)) Object.defineProperty(object, key, { enumerable: true });
  }
}

// Shows an object as its class's name and some of its attributes.
function inspectorOf(attributes) {
  return function (depth, options, inspect) {
    const { name } = this.constructor;
    if (depth !== null && depth < 0) return options.stylize(`[${name}]`, "special");
    const shown = Object.fromEntries(attributes.map((key) => [key, this[key]]));
    return `${name} ${inspect(shown, { ...options, depth })}`;
  };
}

// `shown` lists the attributes that `console.log` shows. `clone` copies an object for
// `structuredClone`, which without it refuses them.
function defineInterface(Class, { shown, constants = {}, clone = null } = {}) {
  const { prototype } = Class;
  makeEnumerable(prototype, ["constructor"]);
  makeEnumerable(Class, ["length", "name", "prototype"]);
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  for (const [name, value] of Object.entries(constants)) {
    Object.defineProperty(Class, name, { value, enumerable: true });
    Object.defineProperty(prototype, name, { value, enumerable: true });
  }
  if (shown) defineHidden(prototype, customInspect, inspectorOf(shown));
  native.setCloner(prototype, clone);
}

const noOptions = Object.freeze({ __proto__: null });

function toDictionary(name, value) {
  if (value === undefined || value === null) return noOptions;
  if (Object(value) !== value) throw wrongType(name, "of type object", value);
  return value;
}

function toSequence(name, value) {
  if (Object(value) !== value || typeof value[Symbol.iterator] !== "function")
    throw wrongType(name, "an iterable object", value);
  return [...value];
}

const toScalarValues = (value) => `${value}`.toWellFormed();

// What the library passes to the constructor of a class that scripts cannot make.
const permit = Symbol("permit");

function checkPermit(given) {
  if (given !== permit) throw coded(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
}

module.exports = {
  customInspect,
  defineHidden,
  defineInterface,
  toDictionary,
  toSequence,
  toScalarValues,
  permit,
  checkPermit,
};
