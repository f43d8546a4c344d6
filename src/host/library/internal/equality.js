// Deep equality, strict and loose, as node:assert defines it.
"use strict";

const { bytesOf } = require("internal/encodings");
const { classOf } = native;

const isObject = (value) => typeof value === "object" && value !== null;
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const tagOf = (object) => Object.prototype.toString.call(object);

// eslint-disable-next-line eqeqeq
const areLooselyEqual = (a, b) => a == b || Object.is(a, b);

class Comparison {
  #isStrict;
  // The pairs that are being compared count as equal, which ends a cycle.
  #open = new Map();

  constructor(isStrict) {
    this.#isStrict = isStrict;
  }

  equal(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b))
      return !this.#isStrict && !isObject(a) && !isObject(b) && areLooselyEqual(a, b);
    if (tagOf(a) !== tagOf(b)) return false;
    if (this.#isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;

    const partners = this.#open.get(a) ?? [];
    if (partners.includes(b)) return true;
    this.#open.set(a, [...partners, b]);
    const result = this.#equalInside(a, b) && this.#equalProperties(a, b);
    this.#open.set(a, partners);
    return result;
  }

  #equalProperties(a, b) {
    const keysOf = (object) =>
      this.#isStrict
        ? Reflect.ownKeys(object).filter((key) => isEnumerable(object, key))
        : Object.keys(object);
    const keys = keysOf(a);
    return (
      keys.length === keysOf(b).length &&
      keys.every((key) => isEnumerable(b, key) && this.equal(a[key], b[key]))
    );
  }

  // Compares what is not in enumerable properties.
  #equalInside(a, b) {
    const agreeOn = (...keys) => keys.every((key) => this.equal(a[key], b[key]));
    if (Array.isArray(a)) return a.length === b.length;
    if (a instanceof Error) return agreeOn("name", "message", "cause", "errors");
    const kind = classOf(a);
    if (kind !== classOf(b)) return kind === "Proxy" || classOf(b) === "Proxy";
    switch (kind) {
      case "RegExp":
        return agreeOn("source", "flags", "lastIndex");
      case "Date":
      case "Boolean":
      case "Number":
      case "String":
      case "Symbol":
      case "BigInt":
        return Object.is(
          ...[a, b].map((object) => globalThis[kind].prototype.valueOf.call(object)),
        );
      case "ArrayBuffer":
      case "SharedArrayBuffer":
      case "DataView":
        return bytesOf(a).toHex() === bytesOf(b).toHex();
      case "Map":
      case "Set":
        return a.size === b.size && this.#equalEntries(a, b, kind === "Map");
      default:
        return kind !== "WeakMap" && kind !== "WeakSet" && kind !== "Promise";
    }
  }

  #equalEntries(a, b, hasValues) {
    const isShared = (key) =>
      a.has(key) && b.has(key) && (!hasValues || this.equal(a.get(key), b.get(key)));
    const shared = new Set([...a.keys()].filter(isShared));
    const [ours, theirs] = [a, b].map((all) =>
      [...all.entries()].filter(([key]) => !shared.has(key)),
    );
    return ours.every(([key, value]) => {
      const index = theirs.findIndex(
        (other) => this.equal(key, other[0]) && (!hasValues || this.equal(value, other[1])),
      );
      if (index >= 0) theirs.splice(index, 1);
      return index >= 0;
    });
  }
}

module.exports = {
  areLooselyEqual,
  areDeeplyEqual: (a, b, isStrict) => new Comparison(isStrict).equal(a, b),
};
