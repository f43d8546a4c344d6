// node:crypto: hashes, key derivation and random values. Random values need no OpenSSL.
"use strict";

const { Buffer } = require("buffer");
const { absent } = require("internal/absent");
const { Hash, Hmac, hash, findAlgorithm, toBytes, toKeyBytes } = require("internal/hashes");
const { exportLazily } = require("internal/lazy");
const { hasBytes } = require("web/codecs");
const { crypto: webcrypto, randomUUID } = require("web/crypto");
const {
  coded,
  wrongType,
  outOfRange,
  checkType,
  checkObject,
  checkInteger,
} = require("web/errors");
const { fillRandomly, sizeOf } = require("web/native");

const largestSize = 2 ** 31 - 1;

// The work is done at once, so that wrong arguments throw. Only the answer waits.
function answerLater(callback, compute) {
  checkType("callback", "function", callback);
  require("timers").setImmediate(callback, null, compute());
}

const withCallback =
  (compute) =>
  (...values) =>
    answerLater(values.pop(), () => compute(...values));

function checkBytes(name, value) {
  if (hasBytes(value)) return value;
  throw wrongType(name, "an instance of ArrayBuffer, Buffer, TypedArray, or DataView", value);
}

function checkRange(name, value, highest) {
  if (checkType(name, "number", value) >= 0 && value <= highest) return Math.trunc(value);
  throw outOfRange(name, `>= 0 && <= ${highest}`, value);
}

// The offset and the size count elements.
function randomFillSync(buffer, offset = 0, size = undefined) {
  const unit = checkBytes("buf", buffer).BYTES_PER_ELEMENT ?? 1;
  const length = sizeOf(buffer) / unit;
  const start = checkRange("offset", offset, length);
  const end = size === undefined ? length : start + checkRange("size", size, length - start);
  return fillRandomly(buffer, start * unit, end * unit);
}

function randomBytes(size, callback) {
  const compute = () => fillRandomly(Buffer.alloc(checkRange("size", size, largestSize)));
  return callback === undefined ? compute() : answerLater(callback, compute);
}

const randomRange = 2 ** 48;
const sixBytes = Buffer.alloc(6);

function chooseInteger(min, max) {
  for (const [name, value] of [
    ["min", min],
    ["max", max],
  ]) {
    if (!Number.isSafeInteger(value)) throw wrongType(name, "a safe integer", value);
  }
  if (max <= min) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  const count = max - min;
  if (count >= randomRange) throw outOfRange("max - min", `<= ${randomRange - 1}`, count);
  // The numbers past the last whole multiple would favour the low results.
  while (true) {
    const number = fillRandomly(sixBytes).readUIntLE(0, 6);
    if (number < randomRange - (randomRange % count)) return min + (number % count);
  }
}

function randomInt(min, max, callback) {
  if (max === undefined || typeof max === "function") [min, max, callback] = [0, min, max];
  const compute = () => chooseInteger(min, max);
  return callback === undefined ? compute() : answerLater(callback, compute);
}

// Nothing is ever cached, so either value of the option is obeyed.
function checkUuidOptions(options = {}) {
  const { disableEntropyCache = false } = checkObject("options", options);
  checkType("options.disableEntropyCache", "boolean", disableEntropyCache);
}

function randomUUIDv7(options) {
  checkUuidOptions(options);
  const time = Date.now().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

function deriveKey(method, settings, length, scratchBytes) {
  const key = Buffer.alloc(length);
  if (length > 0) native.crypto.deriveKey(method, settings, key, scratchBytes);
  return key;
}

function pbkdf2Sync(password, salt, iterations, length, digest) {
  const settings = {
    digest: findAlgorithm("digest", digest).name,
    pass: toBytes("password", password),
    salt: toBytes("salt", salt),
    iter: checkInteger("iterations", iterations, 1, largestSize),
  };
  return deriveKey("PBKDF2", settings, checkInteger("keylen", length, 0, largestSize));
}

function hkdfSync(digest, key, salt, info, length) {
  const { name, size } = findAlgorithm("digest", digest);
  const settings = {
    digest: name,
    key: toKeyBytes("ikm", key),
    salt: toBytes("salt", salt),
    info: toBytes("info", info),
  };
  checkRange("info", sizeOf(settings.info), 1024);
  if (checkInteger("length", length, 0, largestSize) > 255 * size)
    throw coded(RangeError, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
  return deriveKey("HKDF", settings, length).buffer;
}

function scryptSync(password, salt, length, options = {}) {
  const invalid = () =>
    coded(RangeError, "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params");
  function read(name, alias, usual) {
    if (options[name] !== undefined && options[alias] !== undefined) {
      const message = `Option "${name}" cannot be used in combination with option "${alias}"`;
      throw coded(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
    }
    return checkInteger(name, options[name] ?? options[alias] ?? 0, 0, 2 ** 32 - 1) || usual;
  }
  const [n, r, p] = [
    read("N", "cost", 16384),
    read("r", "blockSize", 8),
    read("p", "parallelization", 1),
  ];
  const limit = checkInteger("maxmem", options.maxmem ?? 0, 0, Number.MAX_SAFE_INTEGER) || 32 << 20;
  const needed = 128 * r * (n + 2 + p);
  if (n < 2 || (n & (n - 1)) !== 0 || needed > limit) throw invalid();
  const [pass, saltBytes] = [toBytes("password", password), toBytes("salt", salt)];
  const settings = { pass, salt: saltBytes, n, r, p, maxmem_bytes: limit };
  return deriveKey("SCRYPT", settings, checkInteger("keylen", length, 0, largestSize), needed);
}

function timingSafeEqual(a, b) {
  if (sizeOf(checkBytes("buf1", a)) === sizeOf(checkBytes("buf2", b)))
    return native.crypto.areEqualInConstantTime(a, b);
  const message = "Input buffers must have the same byte length";
  throw coded(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", message);
}

// OpenSSL has most names in two cases.
function getHashes() {
  const names = new Map(native.crypto.listAlgorithms().map((name) => [name.toLowerCase(), name]));
  return [...names.values()].sort();
}

module.exports = {
  Hash,
  Hmac,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getCiphers: () => [],
  getCurves: () => [],
  getFips: () => 0,
  getHashes,
  getRandomValues: (array) => webcrypto.getRandomValues(array),
  hash,
  hkdf: withCallback(hkdfSync),
  hkdfSync,
  pbkdf2: withCallback(pbkdf2Sync),
  pbkdf2Sync,
  pseudoRandomBytes: randomBytes,
  randomBytes,
  randomFill: withCallback(randomFillSync),
  randomFillSync,
  randomInt,
  randomUUID(options) {
    checkUuidOptions(options);
    return randomUUID();
  },
  randomUUIDv7,
  scrypt: withCallback(scryptSync),
  scryptSync,
  timingSafeEqual,
  webcrypto,
  ...absent(
    "crypto",
    "ciphers, signatures or asymmetric keys",
    `Certificate Cipheriv Decipheriv DiffieHellman DiffieHellmanGroup ECDH Sign Verify
    X509Certificate checkPrime checkPrimeSync createCipheriv createDecipheriv createDiffieHellman
    createDiffieHellmanGroup createECDH createPrivateKey createPublicKey createSign
    createVerify diffieHellman generateKey generateKeyPair generateKeyPairSync generateKeySync
    generatePrime generatePrimeSync getCipherInfo getDiffieHellman privateDecrypt privateEncrypt
    publicDecrypt publicEncrypt setEngine setFips sign verify`,
  ),
};
exportLazily(module.exports, { "internal/secret-keys": ["KeyObject", "createSecretKey"] });
