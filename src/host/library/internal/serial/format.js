// The numbers of V8's format for values, so that Node and Hunch can read what the other has stored.
"use strict";

const { Buffer } = require("buffer");

const tags = {
  padding: "\0",
  undefined: "_",
  null: "0",
  true: "T",
  false: "F",
  hole: "-",
  int32: "I",
  uint32: "U",
  double: "N",
  bigint: "Z",
  utf8: "S",
  latin1: '"',
  utf16: "c",
  reference: "^",
  object: "o",
  endOfObject: "{",
  denseArray: "A",
  endOfDenseArray: "$",
  sparseArray: "a",
  endOfSparseArray: "@",
  map: ";",
  endOfMap: ":",
  set: "'",
  endOfSet: ",",
  date: "D",
  trueObject: "y",
  falseObject: "x",
  numberObject: "n",
  bigintObject: "z",
  stringObject: "s",
  regExp: "R",
  buffer: "B",
  resizableBuffer: "~",
  view: "\\",
  error: "r",
  // These are inside an error.
  message: "m",
  stack: "s",
  cause: "c",
  endOfError: ".",
};

const errorTags = {
  EvalError: "E",
  RangeError: "R",
  ReferenceError: "F",
  SyntaxError: "S",
  TypeError: "T",
  URIError: "U",
};

const toCodes = (letters) =>
  Object.fromEntries(Object.entries(letters).map(([name, tag]) => [name, tag.charCodeAt(0)]));

module.exports = {
  header: [0xff, 15],
  Tag: toCodes(tags),
  errorTags: toCodes(errorTags),
  // Each has the bit of its place.
  regExpFlags: [..."gimyusldv"],
  // Each is known by its place.
  viewClasses: [
    ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
    ...[Float32Array, Float64Array, DataView, Buffer, BigInt64Array, BigUint64Array, Float16Array],
  ],
};
