// What every generated program starts with, the values that surprise its functions, and the changes
// that break what their compiled code assumed.
/* exported WORLD, SURPRISES, CHANGES */
"use strict";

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
var numbers = [1, 2, 3, 4, 5, 6, 7, 8], reals = [0.5, 1.5, 2.5, 3.5];
const i32 = new Int32Array(8), u32 = new Uint32Array(8), u8 = new Uint8ClampedArray(8), i16 = new Int16Array(8);
var f64 = new Float64Array(8), f32 = new Float32Array(8);
var fuse = -1, effect = () => {};
function tick(a) { if (fuse-- === 0) effect(); return a; }
function sum() { let s = 0; for (let i = 0; i < arguments.length; i++) s ^= arguments[i]; return s; }
function forward() { return sum.apply(this, arguments); }
function rest(a, ...r) { return r.length > 1 ? r[1] : a; }
function* count(n, a) { try { for (let i = 0; i < n; i++) yield i ? a : i; } finally { g0 = n; } }
const kinds = Array.from({ length: 20 }, (_, i) => class extends (i & 1 ? A : C) {});
kinds.forEach((K, i) => { if (i % 3 === 0) K.prototype.t = i % 2 ? i : true; if (i % 7 === 6) K.prototype.m = (a) => i; });
var crowd = kinds.map((K, i) => new K(i));
var names = ["x", "y", "z", "m"], text = "abcdefg", map = new Map([[1, 2], ["x", 3], [0.5, 4]]), set = new Set([0, 2, 7]);
var view = new DataView(u32.buffer, 20), bound = rest.bind(null, 1, 2);
function alias(a, b) { a = b; return arguments[0]; }
function options({ x, y = 6 }, [z = 8] = []) { return x ?? y ?? z; }
function down(n, a) { return n <= 0 ? tick(a) : down(n - 1, a) - 1; }
function counter(a) { return () => a++; }
function* echo(a) { for (;;) a = (yield a) ?? a; }
function odd(a) { if ((a & 7) === 5) throw a; return a; }
`;

const SURPRISES = [
  ..."0 -0 -1 0.5 -1.5 NaN Infinity 2147483647 -2147483648 4294967295 2**53 1e21 65536".split(" "),
  ...'undefined null true false "3" "x" "" 2n [] [4] objects[1] Symbol.species "\\u1234"'.split(" "),
  "({ valueOf() { g0++; return 3; } })",
  "({ valueOf() { effect(); return 1.5; } })",
];

const CHANGES = [
  "A.prototype.m = function (a) { return 11; }",
  "C.prototype.m = function (a) { return 12.5; }",
  "E.prototype.m = function (a) { return this.e; }",
  "delete B.prototype.m",
  "objects[1].m = () => 13",
  "Object.setPrototypeOf(C.prototype, P.prototype)",
  "Object.setPrototypeOf(objects[2], B.prototype)",
  "Object.setPrototypeOf(A.prototype, new Proxy({}, {}))",
  "Object.defineProperty(objects[0], 'x', { get() { return g0++; }, set(v) {}, configurable: true })",
  "Object.defineProperty(C.prototype, 'p', { value: 14, configurable: true })",
  "Object.defineProperty(A, Symbol.hasInstance, { value: (v) => v === 1, configurable: true })",
  "A.prototype.t = 16",
  "kinds[3].prototype.t = 'tag'",
  "delete kinds[0].prototype.t",
  "kinds[4].prototype.m = function (a) { return this.y; }",
  "Object.setPrototypeOf(kinds[5].prototype, D.prototype)",
  "Object.setPrototypeOf(D, B)",
  "crowd[2].m = (a) => 17",
  "crowd[5] = Object.create(crowd[6])",
  "delete crowd[1].x",
  "delete crowd[3]",
  "Object.defineProperty(A.prototype, 'x', { set(v) { g0++; }, configurable: true })",
  "Object.preventExtensions(objects[0])",
  "P.prototype = { m(a) { return 15; } }",
  "A.s = (a) => -a",
  "delete objects[0].x",
  "Object.freeze(objects[1])",
  "Object.freeze(numbers)",
  "delete numbers[2]",
  "numbers.length = 3",
  "numbers[100000] = 1",
  "numbers[1] = 'y'",
  "Object.setPrototypeOf(numbers, [9, 9, 9, 9, 9, 9, 9, 9, 9, 9])",
  "delete reals[1]",
  "reals[Symbol.iterator] = () => count(2, 1)",
  "reals.pop()",
  "text = 'a\\u1234' + text.slice(0, 20)",
  "names[1] = 0",
  "map.clear()",
  "map.get = (k) => 18",
  "set = new Map([[2, 1]])",
  "view = new DataView(new ArrayBuffer(4))",
  "bound = alias.bind(null)",
  "view.buffer === u32.buffer || view.buffer.detached || view.buffer.transfer()",
  "objects[3] = 5",
  "objects[4] = null",
  "f64 = new Int8Array(4)",
  "i32.buffer.detached || i32.buffer.transfer()",
  "sum = (a) => a",
  "odd = (a) => { throw a; }",
  "f0 = (a) => a",
  "g0 = 'g'",
  "g2 = 0.25",
];
