// node:util/types.
"use strict";

const { classOf } = require("web/native");

const isFunctionOf =
  (...tags) =>
  (value) =>
    typeof value === "function" && tags.includes(value[Symbol.toStringTag]);
function isOf(...classes) {
  const [first] = classes;
  if (classes.length === 1) return (value) => classOf(value) === first;
  return (value) => classes.includes(classOf(value));
}
const wrapped = ["Boolean", "Number", "String", "Symbol", "BigInt"];

const types = {
  isAnyArrayBuffer: isOf("ArrayBuffer", "SharedArrayBuffer"),
  isArgumentsObject: isOf("Arguments"),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: isFunctionOf("AsyncFunction", "AsyncGeneratorFunction"),
  isBoxedPrimitive: isOf(...wrapped),
  // Hunch has no value of these two kinds.
  isCryptoKey: () => false,
  isExternal: () => false,
  isGeneratorFunction: isFunctionOf("GeneratorFunction", "AsyncGeneratorFunction"),
  isGeneratorObject: isOf("Generator", "AsyncGenerator"),
  isKeyObject: (value) =>
    classOf(value) === "Object" &&
    value[Symbol.toStringTag] === "KeyObject" &&
    value instanceof require("internal/secret-keys").KeyObject,
  isModuleNamespaceObject: isOf("Module"),
  isNativeError: isOf("Error"),
  isTypedArray: (value) => ArrayBuffer.isView(value) && classOf(value) !== "DataView",
};
for (const name of wrapped) types[`is${name}Object`] = isOf(name);

const others = `ArrayBuffer SharedArrayBuffer DataView Date Map MapIterator Promise Proxy RegExp Set
  SetIterator WeakMap WeakSet Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array
  Int32Array Uint32Array Float16Array Float32Array Float64Array BigInt64Array BigUint64Array`;
for (const name of others.split(/\s+/)) types[`is${name}`] = isOf(name);

module.exports = types;
