// hunch bench bench/data.mjs: the web globals and the data modules, on small and large inputs.
import { bench } from "hunch:bench";
import { createHash } from "node:crypto";
import { inspect, isDeepStrictEqual } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";

const params = { size: [16, 16384] };
const ascii = (size) => "".padEnd(size, "The quick brown fox. ");
const mixed = (size) => "".padEnd(size, "héllo wörld €… ");
const bytes = (size) => Buffer.from(ascii(size));
const records = (size) =>
  Array.from({ length: size / 16 }, (_, id) => ({ id, name: `n${id}`, tags: ["a", "b"] }));

function measure(name, prepare, work) {
  bench(name, work, { params, setup: ({ size }) => prepare(size) });
}

for (const [name, text, encoding] of [
  ["ascii", ascii, "utf8"],
  ["utf8", mixed, "utf8"],
  ["utf16", mixed, "utf16le"],
  ["base64", (size) => bytes(size).toString("base64"), "base64"],
  ["hex", (size) => bytes(size).toString("hex"), "hex"],
]) {
  const encode = (source) => Buffer.from(source, encoding);
  const encoded = (size) => encode(text(size));
  measure(`from-${name}`, text, encode);
  measure(`to-${name}`, encoded, (source) => source.toString(encoding));
}

const latin1 = new TextDecoder("latin1");
const address = (size) => `https://example.com/a/../${ascii(size)}?x=1`;
const twins = (size) => [records(size), records(size)];
const packed = (size) => gzipSync(bytes(size));

measure("decode-latin1", bytes, (source) => latin1.decode(source));
measure("btoa-and-atob", ascii, (text) => atob(btoa(text)));
measure("url", address, (text) => new URL(text).pathname);
measure("clone", records, (value) => structuredClone(value));
measure("deep-equal", twins, ([a, b]) => isDeepStrictEqual(a, b));
measure("inspect", records, (value) => inspect(value, { maxArrayLength: null }));
measure("sha256", bytes, (source) => createHash("sha256").update(source).digest("hex"));
measure("gzip", bytes, (source) => gzipSync(source));
measure("gunzip", packed, (source) => gunzipSync(source));
