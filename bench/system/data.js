// Times Buffer, the web globals and the data modules on small and large inputs, in any engine that
// has them: `ENGINE bench/system/data.js [PART OF A NAME...]`. It prints nanoseconds, as JSON.
"use strict";

const assert = require("node:assert");
const { createHash, randomUUID } = require("node:crypto");
const querystring = require("node:querystring");
const { StringDecoder } = require("node:string_decoder");
const util = require("node:util");

// Flat, as text that was read or parsed is.
const fill = (size, part) => Buffer.from("".padEnd(size, part)).toString();
const texts = {
  ascii: "The quick brown fox. ",
  french: "Voilà un été très agréable près de la mer. ",
  russian: "Съешь же ещё этих мягких булок. ",
  chinese: "我能吞下玻璃而不伤身体。",
  emoji: "Nice 👍 day, 🎉 and café! ",
};
const records = (size) =>
  Array.from({ length: size / 16 }, (_, id) => ({ id, name: `n${id}`, tags: ["a", "b"] }));

const cases = {};
for (const size of [16, 16384]) {
  const add = (name, operation) => (cases[`${name} ${size}`] = operation);
  for (const [name, part] of Object.entries(texts)) {
    const text = fill(size, part);
    const encoded = Buffer.from(text);
    add(`from ${name}`, () => Buffer.from(text));
    add(`to ${name}`, () => encoded.toString());
    add(`byteLength ${name}`, () => Buffer.byteLength(text));
  }
  const text = fill(size, texts.ascii);
  const [bytes, twin, scratch] = [0, 1, 2].map(() => Buffer.from(text));
  for (const encoding of ["base64", "base64url", "hex", "latin1", "utf16le"]) {
    const encoded = bytes.toString(encoding);
    add(`from ${encoding}`, () => Buffer.from(encoded, encoding));
    add(`to ${encoding}`, () => bytes.toString(encoding));
  }
  const russian = Buffer.from(fill(size, texts.russian));
  const digits = btoa(text);
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const [latin1, chunks] = [new TextDecoder("latin1"), new StringDecoder()];
  const [list, other] = [records(size), records(size)];
  const numbers = Array.from({ length: size / 16 }, (_, i) => i);
  Object.entries({
    alloc: () => Buffer.alloc(size),
    allocUnsafe: () => Buffer.allocUnsafe(size),
    "from bytes": () => Buffer.from(bytes),
    concat: () => Buffer.concat([bytes, twin]),
    subarray: () => bytes.subarray(1, 9),
    copy: () => bytes.copy(scratch),
    write: () => scratch.write(text),
    "fill byte": () => scratch.fill(7),
    "fill text": () => scratch.fill("abc"),
    equals: () => bytes.equals(twin),
    compare: () => Buffer.compare(bytes, twin),
    "indexOf byte": () => bytes.indexOf(10),
    "indexOf text": () => bytes.indexOf("\r\n"),
    swap32: () => scratch.swap32(),
    isUtf8: () => require("node:buffer").isUtf8(russian),
    btoa: () => btoa(text),
    atob: () => atob(digits),
    encode: () => encoder.encode(text),
    encodeInto: () => encoder.encodeInto(text, scratch),
    decode: () => decoder.decode(bytes),
    "decode russian": () => decoder.decode(russian),
    "decode latin1": () => latin1.decode(bytes),
    StringDecoder: () => chunks.write(bytes),
    "clone records": () => structuredClone(list),
    "clone numbers": () => structuredClone(numbers),
    isDeepStrictEqual: () => util.isDeepStrictEqual(list, other),
    inspect: () => util.inspect(list),
    sha256: () => createHash("sha256").update(bytes).digest("hex"),
  }).forEach(([name, operation]) => add(name, operation));
}
const small = Buffer.alloc(64);
Object.assign(cases, {
  "read and write numbers": (i) => small.writeUInt32BE(i, 8) + small.readDoubleLE(8),
  format: (i) => util.format("%s has %d items", "cart", i),
  "assert.strictEqual": (i) => assert.strictEqual(i, i),
  isDate: () => util.types.isDate(small),
  URL: () => new URL("https://example.com/a/../b?x=1#top").pathname,
  URLSearchParams: () => new URLSearchParams("a=1&b=two+words").get("b"),
  querystring: () => querystring.stringify(querystring.parse("a=1&b=two+words")),
  randomUUID: () => randomUUID(),
});

// The best of several short rounds. Each case has a loop of its own, to be compiled for it alone.
function measure(name, operation) {
  const source = `for (let i = 0; i < count; i++) globalThis.result = operation(i); // ${name}`;
  const loop = new Function("operation", "count", source);
  let count = 4;
  let best = Infinity;
  for (let timed = 0; timed < 6; ) {
    const start = performance.now();
    loop(operation, count);
    const elapsed = performance.now() - start;
    if (elapsed < 2) {
      count *= 2;
    } else {
      best = Math.min(best, (elapsed * 1e6) / count);
      timed++;
    }
  }
  return best;
}

const wanted = process.argv.slice(2);
const results = {};
for (const [name, operation] of Object.entries(cases)) {
  if (wanted.length === 0 || wanted.some((part) => name.includes(part))) {
    results[name] = measure(name, operation);
  }
}
console.log(JSON.stringify(results));
