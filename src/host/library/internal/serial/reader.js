// v8.deserialize.
"use strict";

const { Buffer } = require("buffer");
const { header, Tag, errorTags, regExpFlags, viewClasses } = require("internal/serial/format");
const { wrongType } = require("web/errors");

const oldestVersion = 13;
const constants = new Map([
  [Tag.undefined, undefined],
  [Tag.null, null],
  [Tag.true, true],
  [Tag.false, false],
]);
const encodings = { [Tag.utf8]: "utf8", [Tag.latin1]: "latin1", [Tag.utf16]: "utf16le" };

function verify(condition) {
  if (!condition) throw new Error("Unable to deserialize cloned data.");
}

// No setter runs, and "__proto__" is a key like any other.
function define(object, key, value, enumerable = true) {
  if (enumerable && !(key in object)) object[key] = value;
  else
    Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

class Reader {
  #bytes;
  #offset = header.length;
  #objects = [];

  static deserialize(view) {
    if (!ArrayBuffer.isView(view))
      throw wrongType("buffer", "an instance of Buffer, TypedArray, or DataView", view);
    const reader = new Reader();
    const bytes = (reader.#bytes = Buffer.from(view.buffer, view.byteOffset, view.byteLength));
    if (bytes[0] !== header[0] || !(bytes[1] >= oldestVersion && bytes[1] <= header[1]))
      throw new Error("Unable to deserialize cloned data due to invalid or unsupported version.");
    return reader.#value();
  }

  // Returns where they start.
  #take(size) {
    verify(size <= this.#bytes.length - this.#offset);
    return (this.#offset += size) - size;
  }

  #byte() {
    return this.#bytes[this.#take(1)];
  }

  #accept(tag) {
    while (this.#bytes[this.#offset] === Tag.padding) this.#offset++;
    const isThere = this.#bytes[this.#offset] === tag;
    if (isThere) this.#offset++;
    return isThere;
  }

  #count() {
    for (let count = 0, weight = 1; ; weight *= 0x80) {
      const byte = this.#byte();
      count += (byte & 0x7f) * weight;
      verify(count < 2 ** 32);
      if (byte < 0x80) return count;
    }
  }

  // A copy, which has its buffer to itself.
  #raw(size) {
    return new Uint8Array(this.#bytes.subarray(this.#take(size), this.#offset));
  }

  #double() {
    return this.#bytes.readDoubleLE(this.#take(8));
  }

  #bigint() {
    const sizeAndSign = this.#count();
    const size = BigInt(
      `0x0${this.#raw(sizeAndSign >>> 1)
        .reverse()
        .toHex()}`,
    );
    return sizeAndSign % 2 === 0 ? size : -size;
  }

  #string() {
    const text = this.#value();
    verify(typeof text === "string");
    return text;
  }

  // Before its parts, which may refer to it.
  #remember(object) {
    this.#objects.push(object);
    return object;
  }

  #properties(object, endTag) {
    let count = 0;
    for (; !this.#accept(endTag); count++) {
      const key = this.#value();
      verify(typeof key === "string" || typeof key === "number");
      define(object, key, this.#value());
    }
    verify(this.#count() === count);
    return object;
  }

  #array(isDense) {
    const length = this.#count();
    const array = this.#remember([]);
    for (let i = 0; isDense && i < length; i++) {
      if (!this.#accept(Tag.hole)) array[i] = this.#value();
    }
    array.length = length;
    this.#properties(array, isDense ? Tag.endOfDenseArray : Tag.endOfSparseArray);
    verify(this.#count() === length);
    return array;
  }

  #collection(isMap) {
    const collection = this.#remember(isMap ? new Map() : new Set());
    let count = 0;
    for (; !this.#accept(isMap ? Tag.endOfMap : Tag.endOfSet); count += isMap ? 2 : 1) {
      if (isMap) collection.set(this.#value(), this.#value());
      else collection.add(this.#value());
    }
    verify(this.#count() === count);
    return collection;
  }

  #regExp() {
    const source = this.#string();
    const bits = this.#count();
    return new RegExp(source, regExpFlags.filter((_, place) => (bits >> place) & 1).join(""));
  }

  #resizableBuffer() {
    const [size, maxByteLength] = [this.#count(), this.#count()];
    const bytes = this.#raw(size);
    const buffer = new ArrayBuffer(size, { maxByteLength });
    new Uint8Array(buffer).set(bytes);
    return buffer;
  }

  #view() {
    const Class = viewClasses[this.#count()];
    verify(Class !== undefined);
    const { buffer } = this.#raw(this.#count());
    return Class === Buffer ? Buffer.from(buffer) : new Class(buffer);
  }

  #error() {
    const name = Object.keys(errorTags).find((each) => this.#accept(errorTags[each]));
    const error = this.#remember(new globalThis[name ?? "Error"]());
    error.stack = undefined;
    while (!this.#accept(Tag.endOfError)) {
      const key = ["message", "stack", "cause"].find((each) => this.#accept(Tag[each]));
      verify(key !== undefined);
      define(error, key, key === "cause" ? this.#value() : this.#string(), false);
    }
    return error;
  }

  #value() {
    let tag = this.#byte();
    while (tag === Tag.padding) tag = this.#byte();
    switch (tag) {
      case Tag.latin1:
      case Tag.utf16:
      case Tag.utf8:
        return this.#bytes.toString(encodings[tag], this.#take(this.#count()), this.#offset);
      case Tag.int32: {
        const folded = this.#count();
        return (folded >>> 1) ^ -(folded & 1);
      }
      case Tag.uint32:
        return this.#count();
      case Tag.double:
        return this.#double();
      case Tag.bigint:
        return this.#bigint();
      case Tag.reference: {
        const number = this.#count();
        verify(number < this.#objects.length);
        return this.#objects[number];
      }
      case Tag.object:
        return this.#properties(this.#remember({}), Tag.endOfObject);
      case Tag.denseArray:
      case Tag.sparseArray:
        return this.#array(tag === Tag.denseArray);
      case Tag.map:
      case Tag.set:
        return this.#collection(tag === Tag.map);
      case Tag.error:
        return this.#error();
      default:
        return constants.has(tag) ? constants.get(tag) : this.#remember(this.#leaf(tag));
    }
  }

  // An object that holds no other.
  #leaf(tag) {
    switch (tag) {
      case Tag.date:
        return new Date(this.#double());
      case Tag.trueObject:
      case Tag.falseObject:
        return Object(tag === Tag.trueObject);
      case Tag.numberObject:
        return Object(this.#double());
      case Tag.bigintObject:
        return Object(this.#bigint());
      case Tag.stringObject:
        return Object(this.#string());
      case Tag.regExp:
        return this.#regExp();
      case Tag.buffer:
        return this.#raw(this.#count()).buffer;
      case Tag.resizableBuffer:
        return this.#resizableBuffer();
      case Tag.view:
        return this.#view();
      default:
        return verify(false);
    }
  }
}

module.exports = { deserialize: Reader.deserialize };
