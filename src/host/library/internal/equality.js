// Deep equality as node:assert defines it: loose, strict or partial.
"use strict";

const { classOf, compareBytes, namedKeys, proxyParts } = require("web/native");

const isObject = (value) => typeof value === "object" && value !== null;
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

// eslint-disable-next-line eqeqeq
const areLooselyEqual = (a, b) => a == b || Object.is(a, b);

function enumerableKeys(object) {
  const keys = Object.keys(object);
  for (const symbol of Object.getOwnPropertySymbols(object)) {
    if (isEnumerable(object, symbol)) keys.push(symbol);
  }
  return keys;
}

// A proxy counts as what it stands for.
function kindOf(object) {
  if (Array.isArray(object)) return "Array";
  const kind = classOf(object);
  return kind === "Proxy" ? kindOf(proxyParts(object)[0]) : kind;
}

function haveSameClass(a, b) {
  if (Object.getPrototypeOf(a) === Object.getPrototypeOf(b)) return true;
  const inherits = !Object.hasOwn(a, "constructor") && a.constructor !== undefined;
  return inherits && a.constructor === b.constructor;
}

// These keep what they hold in private fields.
function isUrl(value) {
  const tag = value?.[Symbol.toStringTag];
  return tag === "URL" || tag === "URLSearchParams";
}

const bytesOf = (source) => require("internal/encodings").bytesOf(source);

const longestList = 8;

// In a partial comparison, `a` may have more than `b`.
class Comparison {
  #isStrict;
  #isPartial;
  #checksPrototypes;
  // The pairs that are being compared count as equal, which ends a cycle. The outermost, which are
  // all that most values have, are in a list, and the rest in a map.
  #outermost = [];
  #open;

  constructor({ isStrict = true, isPartial = false, skipPrototype = false }) {
    this.#isStrict = isStrict;
    this.#isPartial = isPartial;
    this.#checksPrototypes = isStrict && !isPartial && !skipPrototype;
  }

  equal(a, b) {
    if (Object.is(a, b)) return true;
    if (isObject(a) && isObject(b)) return this.#equalObjects(a, b);
    return !this.#isStrict && !isObject(a) && !isObject(b) && areLooselyEqual(a, b);
  }

  #equalObjects(a, b) {
    const kind = kindOf(a);
    if (kind !== kindOf(b) || a[Symbol.toStringTag] !== b[Symbol.toStringTag]) return false;
    if (this.#checksPrototypes && !haveSameClass(a, b)) return false;

    const outermost = this.#outermost;
    for (let i = 0; i < outermost.length; i += 2) {
      if (outermost[i] === a && outermost[i + 1] === b) return true;
    }
    if (outermost.length === 2 * longestList) return this.#equalDeepObjects(a, b, kind);
    outermost.push(a, b);
    const result = this.#equalContents(a, b, kind);
    outermost.pop();
    outermost.pop();
    return result;
  }

  #equalDeepObjects(a, b, kind) {
    const outer = (this.#open ??= new Map()).get(a);
    for (let link = outer; link !== undefined; link = link.outer) {
      if (link.partner === b) return true;
    }
    this.#open.set(a, { partner: b, outer });
    const result = this.#equalContents(a, b, kind);
    if (outer === undefined) this.#open.delete(a);
    else this.#open.set(a, outer);
    return result;
  }

  #equalContents(a, b, kind) {
    const hasElements = kind === "Array" || ArrayBuffer.isView(a);
    return this.#equalInside(a, b, kind) && this.#equalProperties(a, b, hasElements);
  }

  #keysOf(object, skipsElements) {
    const keys = skipsElements ? namedKeys(object) : enumerableKeys(object);
    return this.#isStrict ? keys : keys.filter((key) => typeof key === "string");
  }

  #equalProperties(a, b, skipsElements) {
    const keys = this.#keysOf(b, skipsElements);
    const ownKeys = this.#keysOf(a, skipsElements);
    if (!this.#isPartial && keys.length !== ownKeys.length) return false;
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      if ((key !== ownKeys[i] && !isEnumerable(a, key)) || !this.equal(a[key], b[key]))
        return false;
    }
    return true;
  }

  // Compares what is not in named, enumerable properties.
  #equalInside(a, b, kind) {
    switch (kind) {
      case "Object":
      case "Arguments":
      case "Module":
        if (a instanceof Error) return this.#equalErrors(a, b);
        return !isUrl(a) || `${a}` === `${b}`;
      case "Array":
        return this.#isPartial ? this.#hasInOrder(a, b) : this.#equalElements(a, b);
      case "Error":
        return this.#equalErrors(a, b);
      case "RegExp":
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case "Date":
      case "Boolean":
      case "Number":
      case "String":
      case "Symbol":
      case "BigInt":
        return Object.is(a.valueOf(), b.valueOf());
      case "ArrayBuffer":
      case "SharedArrayBuffer":
      case "DataView":
        return this.#isPartial
          ? this.#hasInOrder(bytesOf(a), bytesOf(b))
          : compareBytes(a, b) === 0;
      case "Map":
      case "Set":
        return (this.#isPartial || a.size === b.size) && this.#equalEntries(a, b, kind === "Map");
      default:
        // What the others hold cannot be read.
        return kind.endsWith("Array") && this.#equalTypedArrays(a, b, kind);
    }
  }

  #equalTypedArrays(a, b, kind) {
    if (this.#isPartial) return this.#hasInOrder(a, b);
    const areViews = ArrayBuffer.isView(a) && ArrayBuffer.isView(b);
    if (areViews && compareBytes(a, b) === 0) return true;
    return (!areViews || kind.startsWith("Float")) && this.#equalElements(a, b);
  }

  #equalErrors(a, b) {
    const isLeftOut = (key) => this.#isPartial && (b[key] === undefined || b[key] === "");
    const agreeOn = (key) => isLeftOut(key) || this.equal(a[key], b[key]);
    const [ours, theirs] = [a, b].map((error) => Object.hasOwn(error, "cause"));
    if (this.#isPartial ? theirs && !ours : ours !== theirs) return false;
    return ["name", "message", "cause", "errors"].every(agreeOn);
  }

  #equalElements(a, b) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) {
      const ours = a[i];
      const theirs = b[i];
      // The length says nothing of how many elements follow a hole.
      if ((ours === undefined || theirs === undefined) && !(i in a && i in b))
        return this.#equalProperties(a, b, false);
      if (!this.equal(ours, theirs)) return false;
    }
    return true;
  }

  // Whether the elements of `b` are among those of `a`, in the same order.
  #hasInOrder(a, b) {
    const [ours, theirs] = [a, b].map((list) =>
      Array.isArray(list)
        ? Object.values(list).slice(0, -this.#countNamed(list) || undefined)
        : list,
    );
    let found = 0;
    for (let i = 0; i < ours.length && found < theirs.length; i++) {
      if (this.equal(ours[i], theirs[found])) found++;
    }
    return found === theirs.length && a.length >= b.length;
  }

  #countNamed(array) {
    return namedKeys(array).filter((key) => typeof key === "string").length;
  }

  #equalEntries(a, b, hasValues) {
    const entriesOf = (all) =>
      (classOf(all) === "Proxy" ? all : hasValues ? Map.prototype : Set.prototype).entries.call(
        all,
      );
    const wanted = [];
    const shared = new Set();
    for (const entry of entriesOf(b)) {
      const [key, value] = entry;
      const isShared = a.has(key) && (!hasValues || this.equal(a.get(key), value));
      if (isShared) shared.add(key);
      else if (this.#isStrict && !isObject(key)) return false;
      else wanted.push(entry);
    }
    if (wanted.length === 0) return true;
    const offered = [...entriesOf(a)].filter(([key]) => !shared.has(key));
    const matches = (ours, theirs) =>
      this.equal(ours[0], theirs[0]) && (!hasValues || this.equal(ours[1], theirs[1]));
    return this.#isPartial
      ? canAssign(offered, wanted, matches)
      : canPair(offered, wanted, matches);
  }
}

// For an equivalence, where any match is as good as another. It tries both ends first, so that
// entries in the same or the opposite order take linear time.
function canPair(offered, wanted, matches) {
  let first = 0;
  for (const entry of wanted) {
    if (first < offered.length && matches(offered[first], entry)) {
      first++;
      continue;
    }
    const index = offered.findLastIndex((other, i) => i > first && matches(other, entry));
    if (index < 0) return false;
    offered.splice(index, 1);
  }
  return true;
}

// Where one offer may suit several wants, an earlier choice may have to give way.
function canAssign(offered, wanted, matches) {
  const takers = new Map();
  function assign(entry, tried) {
    const free = offered.find((other) => !takers.has(other) && matches(other, entry));
    const canYield = (other) =>
      takers.has(other) &&
      !tried.has(other) &&
      matches(other, entry) &&
      assign(takers.get(other), tried.add(other));
    const chosen = free ?? offered.find(canYield);
    return chosen !== undefined && Boolean(takers.set(chosen, entry));
  }
  return wanted.every((entry) => assign(entry, new Set()));
}

module.exports = {
  isUrl,
  areLooselyEqual,
  areDeeplyEqual: (a, b, options = {}) => new Comparison(options).equal(a, b),
};
