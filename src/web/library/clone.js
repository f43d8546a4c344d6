// structuredClone. The copying is in clone.cpp.
"use strict";

const { missingArguments } = require("web/errors");
const { toDictionary, toSequence } = require("web/interfaces");

function fail(message) {
  throw new (require("web/dom-exception").DOMException)(message, "DataCloneError");
}

function refuse(value) {
  const isObject = typeof value === "object";
  const tag = isObject && Object.prototype.toString.call(value).slice("[object ".length, -1);
  fail(`${isObject ? `#<${tag}>` : String(value)} could not be cloned.`);
}

function checkTransferable(buffers) {
  if (buffers.some((buffer) => native.classOf(buffer) !== "ArrayBuffer" || buffer.detached))
    fail("Only an attached ArrayBuffer can be transferred.");
  if (new Set(buffers).size !== buffers.length)
    fail("Transfer list contains duplicate ArrayBuffer");
}

function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw missingArguments("value");
  const { transfer } = toDictionary("options", options);
  if (transfer === undefined) return native.clone(value, refuse);
  const buffers = toSequence("options.transfer", transfer);
  checkTransferable(buffers);
  const copy = native.clone(value, refuse);
  for (const buffer of buffers) ArrayBuffer.prototype.transfer.call(buffer, 0);
  return copy;
}

module.exports = { structuredClone };
