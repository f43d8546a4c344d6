// KeyObject, for secret keys alone.
"use strict";

const { Buffer } = require("buffer");
const { lacking } = require("internal/absent");
const { toBytes } = require("internal/hashes");
const { Codec, joinBytes } = require("web/codecs");
const { wrongType, invalidValue, checkObject } = require("web/errors");
const { defineInterface, permit, checkPermit } = require("web/interfaces");
const { decode } = require("web/native");

class KeyObject {
  #bytes;

  constructor(given, bytes) {
    checkPermit(given);
    this.#bytes = bytes;
  }

  get type() {
    return "secret";
  }

  get symmetricKeySize() {
    return this.#bytes.length;
  }

  export(options = {}) {
    const { format = "buffer" } = checkObject("options", options);
    if (format === "buffer") return Buffer.from(this.#bytes);
    if (format === "jwk") return { kty: "oct", k: decode(this.#bytes, Codec.base64url) };
    throw invalidValue("options.format", format, "must be one of: 'buffer', 'jwk'");
  }

  equals(other) {
    if (!(other instanceof KeyObject))
      throw wrongType("otherKeyObject", "an instance of KeyObject", other);
    return native.crypto.areEqualInConstantTime(this.#bytes, other.#bytes);
  }
}
defineInterface(KeyObject, { clone: (key) => createSecretKey(key.export()) });

function createSecretKey(key, encoding) {
  const bytes = joinBytes([toBytes("key", key, encoding)]);
  // Packages take whatever `createPublicKey` refuses for a secret, and here it refuses everything.
  // Anyone who knew the public key could then sign with HMAC.
  if (decode(bytes, Codec.latin1).includes("-----BEGIN "))
    throw lacking("a key in PEM", "public or private keys");
  return new KeyObject(permit, bytes);
}

module.exports = { KeyObject, createSecretKey };
