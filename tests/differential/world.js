// What every generated program starts with, the values that surprise its functions, and the changes
// that break what their compiled code assumed.
/* exported WORLD, INTEGER_SURPRISES, SURPRISES, CHANGES */
"use strict";

// `objects` and `crowd` have several implementations of `m`; `flock` has one.
const WORLD = `
var g0 = 1, g1 = 2.5; let g2 = 3; const k0 = 7;
class A { constructor(x) { this.x = x; this.y = 2; } m(a) { return this.x; } get p() { return this.y; } set p(v) { this.y = v; } static s(a) { return a; } }
class B extends A { z = 3; m(a) { return a; } }
class C extends A { #h = 4; h(a) { return this.#h++; } }
class D extends C { constructor(x) { super(x); this.w = x; } m(a) { return super.m(a); } }
class E extends C { e = 1; }
function P(x) { this.x = x; this.y = 1; }
P.prototype.m = function (a) { return this.y; };
var objects = [new A(1), new C(2), new E(3), new B(4), new D(5), new P(6), { x: 7, y: 8, m(a) { return a; } }];
const kinds = Array.from({ length: 20 }, (_, i) => class extends (i & 1 ? A : C) {});
kinds.forEach((K, i) => { if (i % 3 === 0) K.prototype.t = i % 2 ? i : true; if (i % 7 === 6) K.prototype.m = (a) => i; });
var crowd = kinds.map((K, i) => new K(i));
class F { constructor(x) { this.x = x; this.y = 3; } m(a) { return this.x; } get p() { return 4; } }
class G extends F {}
class H extends G { z = 1; }
class I extends F { t = 2; }
var flock = [new F(1), new G(2), new H(3), new I(4)];
var numbers = [1, 2, 3, 4, 5, 6, 7, 8], reals = [0.5, 1.5, 2.5, 3.5];
const i32 = new Int32Array(8), u32 = new Uint32Array(8), u8 = new Uint8ClampedArray(8), i16 = new Int16Array(8);
var f64 = new Float64Array(8), f32 = new Float32Array(8), view = new DataView(i32.buffer, 16);
var names = ["x", "y", "z", "m"], text = "abcdefg", map = new Map([[1, 2], ["x", 3], [0.5, 4]]), set = new Set([0, 2, 7]);
var fuse = -1, effect = () => {};
function tick(a) { if (fuse-- === 0) effect(); return a; }
function sum() { let s = 0; for (let i = 0; i < arguments.length; i++) s ^= arguments[i]; return s; }
function forward() { return sum.apply(this, arguments); }
function rest(a, ...r) { return r.length > 1 ? r[1] : a; }
function alias(a, b) { a = b; return arguments[0]; }
function options({ x, y = 6 }, [z = 8] = []) { return x ?? y ?? z; }
function down(n, a) { return n <= 0 ? tick(a) : down(n - 1, a) - 1; }
function counter(a) { return () => a++; }
function odd(a) { if ((a & 7) === 5) throw a; return a; }
function* count(n, a) { try { for (let i = 0; i < n; i++) yield i ? a : i; } finally { g0 = n; } }
function* echo(a) { for (;;) a = (yield a) ?? a; }
var shared = 4, kept, later = () => 0, bound = rest.bind(null, 1, 2);
const stream = echo(1), seen = [0, 0, 0, 0];
const bump = (a) => shared++;
const trim = (a) => (typeof a === "string" ? a.slice(0, 4) : a);
`;

const INTEGER_SURPRISES = "0 0 -1 -8 8 9 31 32 65536 2147483647 -2147483648".split(" ");

const SURPRISES = [
  ..."-0 0.5 -1.5 NaN Infinity 4294967295 2**53 1e21".split(" "),
  ...'undefined null true false "3" "x" "" "\\u1234" 2n [] [4] objects[1] Symbol.species'.split(" "),
  "({ valueOf() { g0++; return 3; } })",
  "({ valueOf() { effect(); return 1.5; } })",
];

// By a pattern for the functions that they can matter to.
const CHANGES = {
  "objects|crowd|\\b[A-E]\\b": [
    "A.prototype.m = function (a) { return 11; }",
    "C.prototype.m = function (a) { return 12.5; }",
    "E.prototype.m = function (a) { return this.e; }",
    "A.prototype.t = 16",
    "delete B.prototype.m",
    "Object.setPrototypeOf(C.prototype, P.prototype)",
    "Object.setPrototypeOf(A.prototype, new Proxy({}, {}))",
    "Object.setPrototypeOf(D, B)",
    "Object.defineProperty(C.prototype, 'p', { value: 14, configurable: true })",
    "Object.defineProperty(A.prototype, 'x', { set(v) { g0++; }, configurable: true })",
    "Object.defineProperty(A, Symbol.hasInstance, { value: (v) => v === 1, configurable: true })",
    "P.prototype = { m(a) { return 15; } }",
    "A.s = (a) => -a",
  ],
  objects: [
    "objects[1].m = () => 13",
    "Object.setPrototypeOf(objects[2], B.prototype)",
    "Object.defineProperty(objects[0], 'x', { get() { return g0++; }, set(v) {}, configurable: true })",
    "delete objects[0].x",
    "Object.freeze(objects[1])",
    "Object.preventExtensions(objects[0])",
    "objects[3] = 5",
    "objects[4] = null",
  ],
  crowd: [
    "kinds[3].prototype.t = 'tag'",
    "delete kinds[0].prototype.t",
    "kinds[4].prototype.m = function (a) { return this.y; }",
    "Object.setPrototypeOf(kinds[5].prototype, D.prototype)",
    "crowd[2].m = (a) => 17",
    "crowd[5] = Object.create(crowd[6])",
    "delete crowd[1].x",
    "delete crowd[3]",
  ],
  flock: [
    "G.prototype.m = (a) => 19",
    "F.prototype.m = (a) => 20",
    "flock[2].m = (a) => 21",
    "Object.defineProperty(I.prototype, 'p', { value: 22, configurable: true })",
    "Object.setPrototypeOf(G.prototype, B.prototype)",
    "Object.setPrototypeOf(flock[3], P.prototype)",
    "Object.setPrototypeOf(objects[6], G.prototype), flock[0] = objects[6]",
    "flock[1] = new (class extends H { m(a) { return 23; } })(1)",
    "flock[1] = Object.create(H.prototype)",
    "flock[2] = new Proxy(flock[2], {})",
    "delete flock[3]",
  ],
  numbers: [
    "Object.freeze(numbers)",
    "delete numbers[2]",
    "numbers.length = 3",
    "numbers[100000] = 1",
    "numbers[1] = 'y'",
    "Object.setPrototypeOf(numbers, [9, 9, 9, 9, 9, 9, 9, 9, 9, 9])",
  ],
  reals: ["delete reals[1]", "reals[Symbol.iterator] = () => count(2, 1)", "reals.pop()"],
  "f64|i32|view": [
    "f64 = new Int8Array(4)",
    "i32.buffer.detached || i32.buffer.transfer()",
    "view = new DataView(new ArrayBuffer(4))",
  ],
  "text|names": ["text = 'a\\u{1f600}' + text.slice(0, 20)", "names[1] = 0"],
  "map\\.|set\\.": ["map.clear()", "map.get = (k) => 18", "set = new Map([[2, 1]])"],
  "sum|forward|odd|bound": ["sum = (a) => a", "odd = (a) => { throw a; }", "bound = alias.bind(null)"],
  "": ["f0 = (a) => a", "g0 = 'g'", "g2 = 0.25"],
};
