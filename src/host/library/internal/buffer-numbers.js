// The methods of Buffer that read and write numbers, such as readUInt16LE. Those of a fixed size
// are written out, so that each is a few instructions once it is inlined.
"use strict";

const { coded, outOfRange, checkType, checkInteger } = require("web/errors");

function failOffset(buffer, offset, size) {
  if (Number.isInteger(checkType("offset", "number", offset)) && buffer.length < size) {
    const message = "Attempt to access memory outside buffer bounds";
    throw coded(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", message);
  }
  checkInteger("offset", offset, 0, buffer.length - size);
}

function checkOffset(buffer, offset, size) {
  if (typeof offset !== "number" || buffer[offset] === undefined || offset + size > buffer.length)
    failOffset(buffer, offset, size);
}

function checkValue(value, lowest, highest) {
  if (value < lowest || value > highest)
    throw outOfRange("value", `>= ${lowest} and <= ${highest}`, value);
  return value;
}

// `first` is the place of the lowest byte, and `step` leads to the next.
function get16(buffer, offset, first, step) {
  checkOffset(buffer, offset, 2);
  return buffer[offset + first] | (buffer[offset + first + step] << 8);
}

function get32(buffer, offset, first, step) {
  checkOffset(buffer, offset, 4);
  const at = offset + first;
  const high = (buffer[at + 2 * step] << 16) | (buffer[at + 3 * step] << 24);
  return buffer[at] | (buffer[at + step] << 8) | high;
}

function set8(buffer, offset, value) {
  checkOffset(buffer, offset, 1);
  buffer[offset] = value;
  return offset + 1;
}

function set16(buffer, offset, first, step, value) {
  checkOffset(buffer, offset, 2);
  buffer[offset + first] = value;
  buffer[offset + first + step] = value >> 8;
  return offset + 2;
}

function set32(buffer, offset, first, step, value) {
  checkOffset(buffer, offset, 4);
  const at = offset + first;
  buffer[at] = value;
  buffer[at + step] = value >> 8;
  buffer[at + 2 * step] = value >> 16;
  buffer[at + 3 * step] = value >> 24;
  return offset + 4;
}

// Other numbers pass through these views of the same eight bytes.
const words = new Int32Array(2);
const floats = new Float32Array(words.buffer);
const doubles = new Float64Array(words.buffer);
const signed = new BigInt64Array(words.buffer);
const unsigned = new BigUint64Array(words.buffer);

function get64(buffer, offset, step, view) {
  checkOffset(buffer, offset, 8);
  words[0] = get32(buffer, step > 0 ? offset : offset + 4, step > 0 ? 0 : 3, step);
  words[1] = get32(buffer, step > 0 ? offset + 4 : offset, step > 0 ? 0 : 3, step);
  return view[0];
}

function set64(buffer, offset, step, view, value) {
  checkOffset(buffer, offset, 8);
  view[0] = value;
  set32(buffer, step > 0 ? offset : offset + 4, step > 0 ? 0 : 3, step, words[0]);
  set32(buffer, step > 0 ? offset + 4 : offset, step > 0 ? 0 : 3, step, words[1]);
  return offset + 8;
}

function toFloat(bits) {
  words[0] = bits;
  return floats[0];
}

function fromFloat(value) {
  floats[0] = value;
  return words[0];
}

function getAny(buffer, offset, size, isLittle, isSigned) {
  checkOffset(buffer, offset, checkInteger("byteLength", size, 1, 6));
  const highest = buffer[isLittle ? offset + size - 1 : offset];
  let value = isSigned ? (highest << 24) >> 24 : highest;
  for (let i = 1; i < size; i++)
    value = value * 256 + buffer[offset + (isLittle ? size - 1 - i : i)];
  return value;
}

function setAny(buffer, offset, size, isLittle, isSigned, value) {
  const limit = 2 ** (checkInteger("byteLength", size, 1, 6) * 8 - (isSigned ? 1 : 0));
  let rest = Math.trunc(checkValue(+value, isSigned ? -limit : 0, limit - 1));
  checkOffset(buffer, offset, size);
  for (let i = 0; i < size; i++, rest = Math.floor(rest / 256))
    buffer[offset + (isLittle ? i : size - 1 - i)] = rest;
  return offset + size;
}

const int16 = (value) => checkValue(+value, -0x8000, 0x7fff);
const uint16 = (value) => checkValue(+value, 0, 0xffff);
const int32 = (value) => checkValue(+value, -0x80000000, 0x7fffffff);
const uint32 = (value) => checkValue(+value, 0, 0xffffffff);
const int64 = (value) => checkValue(value, -0x8000000000000000n, 0x7fffffffffffffffn);
const uint64 = (value) => checkValue(value, 0n, 0xffffffffffffffffn);

const methods = {
  readUInt8(offset = 0) {
    checkOffset(this, offset, 1);
    return this[offset];
  },
  readInt8(offset = 0) {
    checkOffset(this, offset, 1);
    return (this[offset] << 24) >> 24;
  },
  writeUInt8(value, offset = 0) {
    return set8(this, offset, checkValue(+value, 0, 0xff));
  },
  writeInt8(value, offset = 0) {
    return set8(this, offset, checkValue(+value, -0x80, 0x7f));
  },
  readUInt16LE(offset = 0) {
    return get16(this, offset, 0, 1);
  },
  readInt16LE(offset = 0) {
    return (get16(this, offset, 0, 1) << 16) >> 16;
  },
  readUInt32LE(offset = 0) {
    return get32(this, offset, 0, 1) >>> 0;
  },
  readInt32LE(offset = 0) {
    return get32(this, offset, 0, 1);
  },
  readFloatLE(offset = 0) {
    return toFloat(get32(this, offset, 0, 1));
  },
  readDoubleLE(offset = 0) {
    return get64(this, offset, 1, doubles);
  },
  readBigUInt64LE(offset = 0) {
    return get64(this, offset, 1, unsigned);
  },
  readBigInt64LE(offset = 0) {
    return get64(this, offset, 1, signed);
  },
  readUIntLE(offset, size) {
    return getAny(this, offset, size, true, false);
  },
  readIntLE(offset, size) {
    return getAny(this, offset, size, true, true);
  },
  writeUInt16LE(value, offset = 0) {
    return set16(this, offset, 0, 1, uint16(value));
  },
  writeInt16LE(value, offset = 0) {
    return set16(this, offset, 0, 1, int16(value));
  },
  writeUInt32LE(value, offset = 0) {
    return set32(this, offset, 0, 1, uint32(value));
  },
  writeInt32LE(value, offset = 0) {
    return set32(this, offset, 0, 1, int32(value));
  },
  writeFloatLE(value, offset = 0) {
    return set32(this, offset, 0, 1, fromFloat(value));
  },
  writeDoubleLE(value, offset = 0) {
    return set64(this, offset, 1, doubles, value);
  },
  writeBigUInt64LE(value, offset = 0) {
    return set64(this, offset, 1, unsigned, uint64(value));
  },
  writeBigInt64LE(value, offset = 0) {
    return set64(this, offset, 1, signed, int64(value));
  },
  writeUIntLE(value, offset, size) {
    return setAny(this, offset, size, true, false, value);
  },
  writeIntLE(value, offset, size) {
    return setAny(this, offset, size, true, true, value);
  },
  readUInt16BE(offset = 0) {
    return get16(this, offset, 1, -1);
  },
  readInt16BE(offset = 0) {
    return (get16(this, offset, 1, -1) << 16) >> 16;
  },
  readUInt32BE(offset = 0) {
    return get32(this, offset, 3, -1) >>> 0;
  },
  readInt32BE(offset = 0) {
    return get32(this, offset, 3, -1);
  },
  readFloatBE(offset = 0) {
    return toFloat(get32(this, offset, 3, -1));
  },
  readDoubleBE(offset = 0) {
    return get64(this, offset, -1, doubles);
  },
  readBigUInt64BE(offset = 0) {
    return get64(this, offset, -1, unsigned);
  },
  readBigInt64BE(offset = 0) {
    return get64(this, offset, -1, signed);
  },
  readUIntBE(offset, size) {
    return getAny(this, offset, size, false, false);
  },
  readIntBE(offset, size) {
    return getAny(this, offset, size, false, true);
  },
  writeUInt16BE(value, offset = 0) {
    return set16(this, offset, 1, -1, uint16(value));
  },
  writeInt16BE(value, offset = 0) {
    return set16(this, offset, 1, -1, int16(value));
  },
  writeUInt32BE(value, offset = 0) {
    return set32(this, offset, 3, -1, uint32(value));
  },
  writeInt32BE(value, offset = 0) {
    return set32(this, offset, 3, -1, int32(value));
  },
  writeFloatBE(value, offset = 0) {
    return set32(this, offset, 3, -1, fromFloat(value));
  },
  writeDoubleBE(value, offset = 0) {
    return set64(this, offset, -1, doubles, value);
  },
  writeBigUInt64BE(value, offset = 0) {
    return set64(this, offset, -1, unsigned, uint64(value));
  },
  writeBigInt64BE(value, offset = 0) {
    return set64(this, offset, -1, signed, int64(value));
  },
  writeUIntBE(value, offset, size) {
    return setAny(this, offset, size, false, false, value);
  },
  writeIntBE(value, offset, size) {
    return setAny(this, offset, size, false, true, value);
  },
};
for (const name of Object.keys(methods)) {
  if (name.includes("UInt")) methods[name.replace("UInt", "Uint")] = methods[name];
}

module.exports = methods;
