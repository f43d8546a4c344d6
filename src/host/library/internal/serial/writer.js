// v8.serialize.
"use strict";

const { Buffer } = require("buffer");
const { header, Tag, errorTags, regExpFlags, viewClasses } = require("internal/serial/format");
const { classOf, copyBytes, namedKeys, sizeOf } = require("web/native");

const isIndex = (key) => key[0] <= "9" && `${key >>> 0}` === key && key !== "4294967295";
const isString = (key) => typeof key === "string";

function refuse(value) {
  const shown = typeof value === "object" ? `#<${classOf(value)}>` : String(value);
  throw new Error(`${shown} could not be cloned.`);
}

class Writer {
  #bytes = Buffer.alloc(256);
  #length = 0;
  #numbers = new Map(); // of the objects so far

  static serialize(value) {
    const writer = new Writer();
    for (const byte of header) writer.#byte(byte);
    writer.#value(value);
    return Buffer.from(writer.#bytes.subarray(0, writer.#length));
  }

  // Returns where they start. It may replace `#bytes`.
  #take(size) {
    const start = this.#length;
    this.#length += size;
    if (this.#length > this.#bytes.length) {
      this.#bytes = Buffer.concat([this.#bytes], Math.max(this.#length, start * 2));
    }
    return start;
  }

  #byte(byte) {
    const start = this.#take(1);
    this.#bytes[start] = byte;
  }

  // Seven bits to a byte.
  #count(count) {
    let rest = count;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.#byte((rest % 0x80) + 0x80);
    this.#byte(rest);
  }

  #tagged(tag, count) {
    this.#byte(tag);
    this.#count(count);
  }

  #raw(source) {
    const start = this.#take(sizeOf(source));
    copyBytes(source, this.#bytes, start);
  }

  #double(tag, number) {
    this.#byte(tag);
    const start = this.#take(8);
    this.#bytes.writeDoubleLE(number, start);
  }

  #number(number) {
    if (!Object.is(number, number | 0)) this.#double(Tag.double, number);
    else this.#tagged(Tag.int32, ((number << 1) ^ (number >> 31)) >>> 0);
  }

  #bigint(tag, number) {
    const digits = number === 0n ? "" : (number < 0n ? -number : number).toString(16);
    const bytes = Buffer.from(digits.padStart(Math.ceil(digits.length / 16) * 16, "0"), "hex");
    this.#tagged(tag, bytes.length * 2 + (number < 0n ? 1 : 0));
    this.#raw(bytes.reverse());
  }

  #string(text) {
    const isWide = /[^\0-\xff]/.test(text);
    const size = isWide ? text.length * 2 : text.length;
    // UTF-16 starts at an even offset.
    if (isWide && (this.#length + Math.ceil((32 - Math.clz32(size)) / 7)) % 2 === 0) {
      this.#byte(Tag.padding);
    }
    this.#tagged(isWide ? Tag.utf16 : Tag.latin1, size);
    const start = this.#take(size);
    this.#bytes.write(text, start, size, isWide ? "utf16le" : "latin1");
  }

  #value(value) {
    if (typeof value === "string") this.#string(value);
    else if (typeof value === "number") this.#number(value);
    else if (typeof value === "bigint") this.#bigint(Tag.bigint, value);
    else if (typeof value === "symbol" || typeof value === "function") refuse(value);
    else if (typeof value !== "object" || value === null) this.#byte(Tag[value]);
    else if (this.#numbers.has(value)) this.#tagged(Tag.reference, this.#numbers.get(value));
    else this.#object(value);
  }

  // A getter may have removed one.
  #properties(object, keys, endTag) {
    let count = 0;
    for (const key of keys) {
      if (!Object.hasOwn(object, key)) continue;
      this.#value(isIndex(key) ? Number(key) : key);
      this.#value(object[key]);
      count++;
    }
    this.#tagged(endTag, count);
  }

  #array(array) {
    const { length } = array;
    let isDense = true;
    for (let i = 0; i < length && isDense; i++) isDense = Object.hasOwn(array, i);
    this.#tagged(isDense ? Tag.denseArray : Tag.sparseArray, length);
    if (isDense) {
      for (let i = 0; i < length; i++) this.#value(array[i]);
      this.#properties(array, namedKeys(array).filter(isString), Tag.endOfDenseArray);
    } else {
      this.#properties(array, Object.keys(array), Tag.endOfSparseArray);
    }
    this.#count(length);
  }

  #collection(tag, items, endTag) {
    this.#byte(tag);
    for (const item of items) this.#value(item);
    this.#tagged(endTag, items.length);
  }

  #buffer(buffer) {
    if (buffer.detached) throw new Error("An ArrayBuffer is detached and could not be cloned.");
    this.#tagged(buffer.resizable ? Tag.resizableBuffer : Tag.buffer, buffer.byteLength);
    if (buffer.resizable) this.#count(buffer.maxByteLength);
    this.#raw(buffer);
  }

  #view(view, kind) {
    const name = view instanceof Buffer ? "Buffer" : kind;
    const place = viewClasses.findIndex((Class) => Class.name === name);
    this.#tagged(Tag.view, place);
    this.#count(sizeOf(view));
    this.#raw(view);
  }

  #error(error) {
    const [message, cause] = ["message", "cause"].map((key) =>
      Object.getOwnPropertyDescriptor(error, key),
    );
    const { name, stack } = error;
    const field = (tag, value) => {
      this.#byte(tag);
      this.#value(value);
    };
    this.#byte(Tag.error);
    if (Object.hasOwn(errorTags, name)) this.#byte(errorTags[name]);
    if (message && "value" in message) field(Tag.message, `${message.value}`);
    if (typeof stack === "string") field(Tag.stack, stack);
    if (cause && "value" in cause) field(Tag.cause, cause.value);
    this.#byte(Tag.endOfError);
  }

  #regExp({ source, flags }) {
    this.#byte(Tag.regExp);
    this.#string(source);
    this.#count([...flags].reduce((bits, flag) => bits | (1 << regExpFlags.indexOf(flag)), 0));
  }

  #object(object) {
    this.#numbers.set(object, this.#numbers.size);
    const kind = classOf(object);
    const inside = () => globalThis[kind].prototype.valueOf.call(object);
    switch (kind) {
      case "Object":
        this.#byte(Tag.object);
        return this.#properties(object, Object.keys(object), Tag.endOfObject);
      case "Array":
        return this.#array(object);
      case "Map":
        return this.#collection(
          Tag.map,
          [...Map.prototype.entries.call(object)].flat(),
          Tag.endOfMap,
        );
      case "Set":
        return this.#collection(Tag.set, [...Set.prototype.values.call(object)], Tag.endOfSet);
      case "Date":
        return this.#double(Tag.date, inside());
      case "Boolean":
        return this.#byte(inside() ? Tag.trueObject : Tag.falseObject);
      case "Number":
        return this.#double(Tag.numberObject, inside());
      case "BigInt":
        return this.#bigint(Tag.bigintObject, inside());
      case "String":
        this.#byte(Tag.stringObject);
        return this.#string(inside());
      case "RegExp":
        return this.#regExp(new RegExp(object));
      case "ArrayBuffer":
        return this.#buffer(object);
      case "Error":
        return this.#error(object);
      default:
        return ArrayBuffer.isView(object) ? this.#view(object, kind) : refuse(object);
    }
  }
}

module.exports = { serialize: Writer.serialize };
