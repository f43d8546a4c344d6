// The `crypto` global: random values from the system's generator.
"use strict";

const { Codec } = require("web/codecs");
const { missingArguments } = require("web/errors");
const { defineInterface, permit, checkPermit } = require("web/interfaces");

const mostBytes = 65536;

function fail(message, name) {
  throw new (require("web/dom-exception").DOMException)(message, name);
}

// The system is asked each time: bytes that were kept would be the same in a forked process.
const uuid = new Uint8Array(16);

function randomUUID() {
  native.fillRandomly(uuid);
  uuid[6] = (uuid[6] & 0x0f) | 0x40;
  uuid[8] = (uuid[8] & 0x3f) | 0x80;
  const part = (start, end) => native.decode(uuid, Codec.hex, start, end);
  return `${part(0, 4)}-${part(4, 6)}-${part(6, 8)}-${part(8, 10)}-${part(10, 16)}`;
}

class Crypto {
  constructor(given = undefined) {
    checkPermit(given);
  }

  getRandomValues(array) {
    if (arguments.length === 0) throw missingArguments("typedArray");
    const kind = native.classOf(array);
    if (!ArrayBuffer.isView(array) || kind === "DataView" || kind.startsWith("Float"))
      fail("The data argument must be an integer-type TypedArray", "TypeMismatchError");
    if (native.sizeOf(array) > mostBytes)
      fail("The requested length exceeds 65,536 bytes", "QuotaExceededError");
    return native.fillRandomly(array);
  }

  randomUUID() {
    return randomUUID();
  }
}
defineInterface(Crypto);

module.exports = { crypto: new Crypto(permit), randomUUID };
