// Hash and Hmac. They are streams too, but node:stream is loaded only once one is used as that.
"use strict";

const { Buffer } = require("buffer");
const { lookUpEncoding, findEncoding } = require("internal/encodings");
const { inheritLazily } = require("internal/lazy");
const { hasBytes } = require("web/codecs");
const {
  coded,
  wrongType,
  invalidValue,
  checkType,
  checkObject,
  checkInteger,
} = require("web/errors");

// native_crypto.cpp has the same numbers.
const Step = { update: 0, finish: 1, copy: 2 };

const algorithms = new Map();

// Its name, its size in bytes, and whether that may be chosen.
function findAlgorithm(argument, name) {
  if (algorithms.has(name)) return algorithms.get(name);
  const algorithm = native.crypto.describeAlgorithm(checkType(argument, "string", name));
  if (algorithm !== undefined) return algorithms.set(name, algorithm).get(name);
  if (argument === "algorithm") throw new Error("Digest method not supported");
  throw coded(TypeError, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${name}`);
}

function toBytes(name, value, encoding) {
  if (typeof value === "string") return findEncoding(encoding).encode(value);
  if (hasBytes(value)) return value;
  const expected = "of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView";
  throw wrongType(name, expected, value);
}

const toKeyBytes = (name, key, encoding) =>
  require("util/types").isKeyObject(key) ? key.export() : toBytes(name, key, encoding);

// Without an encoding that is known, the bytes themselves.
const present = (bytes, encoding) => lookUpEncoding(`${encoding}`)?.decode(bytes) ?? bytes;

function outputSize(algorithm, options) {
  const size = options?.outputLength;
  if (size === undefined) return algorithm.size;
  if (checkInteger("options.outputLength", size, 0, 2 ** 32 - 1) === algorithm.size) return size;
  if (algorithm.isExtendable) return size;
  const message = `Output length ${size} is invalid for ${algorithm.name}`;
  throw coded(Error, "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", message);
}

const finalized = () => coded(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");

// What Hash and Hmac have in common.
class Digest {
  #run;
  #size;
  #options;
  #result;
  #isTaken = false;

  constructor(run, size, options) {
    this.#run = run;
    this.#size = size;
    this.#options = options;
  }

  update(data, encoding) {
    if (this.#result !== undefined) throw finalized();
    const isText = typeof data === "string";
    if (isText && encoding === "hex" && data.length % 2 !== 0)
      throw invalidValue("encoding", encoding, `is invalid for data of length ${data.length}`);
    const known = isText && encoding ? lookUpEncoding(`${encoding}`) : undefined;
    this.#run(Step.update, toBytes("data", data, known?.name));
    return this;
  }

  digest(encoding) {
    if (this.#isTaken) throw finalized();
    this.#isTaken = true;
    return present(this.#finish(), encoding);
  }

  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  }

  _flush(callback) {
    callback(null, this.#finish());
  }

  #finish() {
    if (this.#result === undefined)
      this.#run(Step.finish, (this.#result = Buffer.alloc(this.#size)));
    return this.#result;
  }

  static copyState(digest) {
    if (digest.#result !== undefined) throw finalized();
    return digest.#run(Step.copy);
  }

  static {
    for (const name of ["_readableState", "_writableState"]) {
      Object.defineProperty(this.prototype, name, {
        get() {
          if (!(#options in this)) return undefined;
          require("stream").Transform.call(this, this.#options);
          return this[name];
        },
        set(value) {
          Object.defineProperty(this, name, { value, writable: true, enumerable: true });
        },
      });
    }
    inheritLazily(this.prototype, () => require("stream").Transform.prototype);
  }
}

class Hash extends Digest {
  #algorithm;

  // Another hash may take the place of the name, and is then copied.
  constructor(source, options) {
    const isCopy = Object(source) === source && #algorithm in source;
    const algorithm = isCopy ? source.#algorithm : findAlgorithm("algorithm", source);
    const size = outputSize(algorithm, options);
    super(
      isCopy ? Digest.copyState(source) : native.crypto.startHash(algorithm.name),
      size,
      options,
    );
    this.#algorithm = algorithm;
  }

  copy(options) {
    return new Hash(this, options);
  }
}

class Hmac extends Digest {
  constructor(name, key, options) {
    const algorithm = findAlgorithm("hmac", name);
    const run = native.crypto.startHmac(algorithm.name, toKeyBytes("key", key, options?.encoding));
    super(run, algorithm.size, options);
  }
}

function hash(name, data, given = "hex") {
  const options =
    typeof given === "string" ? { outputEncoding: given } : checkObject("options", given);
  const { outputEncoding = "hex" } = options;
  if (outputEncoding !== "buffer" && !Buffer.isEncoding(outputEncoding))
    throw invalidValue("outputEncoding", outputEncoding);
  return new Hash(name, options).update(data).digest(outputEncoding);
}

module.exports = { Hash, Hmac, hash, findAlgorithm, toBytes, toKeyBytes };
