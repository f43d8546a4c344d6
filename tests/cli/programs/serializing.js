// v8.serialize writes the bytes that Node does, and v8.deserialize reads them.
const { isDeepStrictEqual } = require("node:util");
const { serialize, deserialize } = require("node:v8");

const cycle = { name: "é" };
cycle.self = [cycle];
const error = Object.assign(new RangeError("far", { cause: 1 }), { stack: "here" });
const sparse = Object.assign([1], { 5: 2, name: "n" });
const samples = [
  [undefined, null, true, false, "text"],
  [0, -1, 300, 2 ** 31 - 1, "end"],
  [-0, 1.5, 2 ** 40, "end"],
  [0n, 255n, -(2n ** 70n)],
  ["€", "a", "👍".repeat(40)],
  { 7: 1, b: { __proto__: Object.prototype, ["__proto__"]: 2 } },
  cycle,
  sparse,
  new Map([[cycle, new Set([1, [2]])]]),
  [new Date(5), /a\/b/dgimsuy, Object(true), Object(2), Object("s"), Object(3n)],
  [Buffer.from("hi"), Uint16Array.of(1, 2).subarray(1), new DataView(new ArrayBuffer(1))],
  [Uint8Array.of(1, 2).buffer, new ArrayBuffer(1, { maxByteLength: 8 })],
  error,
];
for (const sample of samples) {
  const bytes = serialize(sample);
  console.log(bytes.toString("hex").slice(0, 150), isDeepStrictEqual(deserialize(bytes), sample));
}

function failureOf(action) {
  try {
    return action();
  } catch ({ message }) {
    return message;
  }
}
for (const value of [() => 1, Symbol("s"), new WeakMap()]) {
  console.log(failureOf(() => serialize({ value })));
}
const whole = serialize(samples.slice(0, 10));
const cut = Array.from(whole, (_, end) => failureOf(() => deserialize(whole.subarray(0, end))));
console.log(new Set(cut.slice(2)), failureOf(() => deserialize(Buffer.of(0xff, 99, 0x30))));
