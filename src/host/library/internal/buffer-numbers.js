// The methods of Buffer that read and write numbers, such as readUInt16LE.
"use strict";

const { coded, outOfRange, checkInteger } = require("internal/errors");

const methods = {};
const scratch = new Uint8Array(8);
const scratchView = new DataView(scratch.buffer);

function checkOffset(buffer, offset, size) {
  if (buffer.length < size) {
    throw coded(
      RangeError,
      "ERR_BUFFER_OUT_OF_BOUNDS",
      "Attempt to access memory outside buffer bounds",
    );
  }
  checkInteger("offset", offset, 0, buffer.length - size);
}

function checkValue(value, lowest, highest) {
  if (value < lowest || value > highest)
    throw outOfRange("value", `>= ${lowest} and <= ${highest}`, value);
}

function define(name, read, write) {
  for (const spelling of new Set([name, name.replace("UInt", "Uint")])) {
    methods[`read${spelling}`] = read;
    methods[`write${spelling}`] = write;
  }
}

// Without a fixed size, each call gives one.
function defineInteger(name, isSigned, isLittle, fixedSize) {
  function read(offset = 0, givenSize) {
    const size = fixedSize ?? checkInteger("byteLength", givenSize, 1, 6);
    checkOffset(this, offset, size);
    const highest = this[isLittle ? offset + size - 1 : offset];
    let value = isSigned ? (highest << 24) >> 24 : highest;
    for (let i = 1; i < size; i++)
      value = value * 256 + this[offset + (isLittle ? size - 1 - i : i)];
    return value;
  }
  function write(value, offset = 0, givenSize) {
    const size = fixedSize ?? checkInteger("byteLength", givenSize, 1, 6);
    const limit = 2 ** (size * 8 - (isSigned ? 1 : 0));
    checkValue(+value, isSigned ? -limit : 0, limit - 1);
    checkOffset(this, offset, size);
    for (let i = 0, rest = Math.trunc(value); i < size; i++, rest = Math.floor(rest / 256)) {
      this[offset + (isLittle ? i : size - 1 - i)] = rest;
    }
    return offset + size;
  }
  define(name, read, write);
}

// The type is DataView's name for it.
function defineThroughView(name, type, size, isLittle, range) {
  const [get, set] = [DataView.prototype[`get${type}`], DataView.prototype[`set${type}`]];
  function read(offset = 0) {
    checkOffset(this, offset, size);
    for (let i = 0; i < size; i++) scratch[i] = this[offset + i];
    return get.call(scratchView, 0, isLittle);
  }
  function write(value, offset = 0) {
    if (range) checkValue(value, range[0], range[1]);
    checkOffset(this, offset, size);
    set.call(scratchView, 0, value, isLittle);
    for (let i = 0; i < size; i++) this[offset + i] = scratch[i];
    return offset + size;
  }
  define(name, read, write);
}

defineInteger("Int8", true, true, 1);
defineInteger("UInt8", false, true, 1);
for (const order of ["LE", "BE"]) {
  const isLittle = order === "LE";
  for (const [bits, size] of [["16", 2], ["32", 4], [""]]) {
    defineInteger(`Int${bits}${order}`, true, isLittle, size);
    defineInteger(`UInt${bits}${order}`, false, isLittle, size);
  }
  defineThroughView(`Float${order}`, "Float32", 4, isLittle);
  defineThroughView(`Double${order}`, "Float64", 8, isLittle);
  defineThroughView(`BigInt64${order}`, "BigInt64", 8, isLittle, [-(2n ** 63n), 2n ** 63n - 1n]);
  defineThroughView(`BigUInt64${order}`, "BigUint64", 8, isLittle, [0n, 2n ** 64n - 1n]);
}

module.exports = methods;
