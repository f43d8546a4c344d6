class Point {
  constructor(x, y) {
    Object.assign(this, { x, y });
  }
}
class Labelled extends Point {
  static origin = 0;
}
const cyclic = { name: "loop", list: [] };
cyclic.list.push(cyclic);
const rejected = Promise.reject(3);
rejected.catch(() => {});

const values = [
  [undefined, null, true, -0, 1e21, 12n, Symbol("s"), "it's", 'a "b" \'c\'', "tab\t\x01\ud800"],
  { a: 1, "b-c": { d: { e: { f: 1 } } }, [Symbol("k")]: [[[[1]]]], $: 0 },
  [new Point(1, 2), new Labelled(), Point, Labelled, class {}],
  [function named() {}, () => {}, async function later() {}, function* items() {}],
  Object.assign(function withProperty() {}, { a: 1 }),
  cyclic,
  [new Map([["a", { b: 1 }], [{}, new Set([1, "2"])]]), new Map(), new WeakSet()],
  [new Map([[1, 2]]).entries(), new Set([1]).values(), [][Symbol.iterator](), (function* () {})()],
  [1, , , 4, , ],
  Object.assign([1], { extra: true }),
  new (class Stack extends Array {})(2).fill(0),
  [new Date(0), new Date(NaN), /a\/b/giu, new Number(1), new String("ab"), Object(1n)],
  [Object.create(null), Object.assign(Object.create(null), { a: 1 }), Math, Object.create({})],
  { get a() { return 1; }, set b(value) {}, get c() { return 1; }, set c(value) {} },
  [new Uint8Array([1, 2]), new Float64Array(0), new ArrayBuffer(2), new DataView(new ArrayBuffer(1))],
  [Promise.resolve({ a: 1 }), new Promise(() => {}), rejected, new WeakRef(cyclic.list)],
  (function () { return arguments; })(1, 2),
  Array.from({ length: 120 }, (_, i) => i * i),
  Array.from({ length: 26 }, (_, i) => "word".repeat(1 + (i % 3))),
  { first: "x".repeat(30), second: "y".repeat(30), third: "z".repeat(30) },
  { text: `${"long line ".repeat(8)}\nand another\n` },
  { inner: { [Symbol.for("nodejs.util.inspect.custom")]: (depth) => `custom\nat ${depth}` } },
  new (class Tagged { get [Symbol.toStringTag]() { return "Label"; } })(),
];
for (const value of values) console.log(value);

Error.stackTraceLimit = 0;
class ParseError extends Error {}
console.log(new TypeError("plain"), [new ParseError("nested")]);
console.log(Object.assign(new Error("outer", { cause: new RangeError("inner") }), { code: 7 }));
console.log(new AggregateError([1, 2], "several"));
console.log(JSON.stringify(require("util").inspect([1, "a", null, new Date(0)], { colors: true })));

const revoked = [{}, () => {}].map((target) => Proxy.revocable(target, {}));
revoked.forEach(({ revoke }) => revoke());
console.log(revoked.map(({ proxy }) => proxy));
const detached = new Uint8Array(2);
detached.buffer.transfer();
console.log(detached, Object.setPrototypeOf(new Uint8Array(1), null));
