// Makes a valid, terminating program from a seed. The program warms its functions on ordinary values,
// then surprises them, and reports every result through `log`.
/* exported generateProgram */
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
function odd(a) { if ((a & 7) === 5) throw a; return a; }
`;

const SURPRISES = [
  ..."0 -0 -1 0.5 -1.5 NaN Infinity 2147483647 -2147483648 4294967295 2**53 1e21 65536".split(" "),
  ...'undefined null true false "3" "x" "" 2n [] [4] objects[1]'.split(" "),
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

function generateProgram(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
  const pick = (items) => items[below(items.length)];
  const words = (text) => pick(text.split(" "));
  const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

  let functionCount = 0;
  let counters = [];
  let nameCount = 0;
  // Some programs keep to numbers, so that their loops stay free of calls.
  const isNumeric = below(3) === 0;

  const local = () => words("a b c u v w");
  const literal = () => words("0 1 1 2 3 5 7 8 31 255 1000 65535 0.5 (-1) (-4) 1073741824 2147483647");
  const index = (d) => pick([`${expression(d)} & 7`, `${expression(d)} & 3`, `${below(4)}`, pick([...counters, "1"]), local()]);
  const object = () => pick(["o", "o", "q", `objects[${below(7)}]`, `objects[${pick([...counters, "a & 3"])}]`]);
  const element = (d) =>
    below(8) ? `${words("numbers numbers i32 u32 u8 i16 f64 f32")}[${index(d)}]` : `reals[${expression(d)} & 3]`;
  const place = (d) =>
    pick([local, local, local, local, () => words("g0 g1 g2 shared"), () => `${object()}.${words("x y p")}`, () => element(d)])();
  const condition = (d) =>
    pick([
      () => `${expression(d)} ${words("< <= > >= == != === !==")} ${expression(d)}`,
      () => `${expression(d)} ${words("< <= > >= === !==")} ${literal()}`,
      () => `(${expression(d)} >>> 0) < (${expression(d)} >>> 0)`,
      () => `${object()} instanceof ${words("A B C D P")}`,
      () => `typeof ${local()} === "${words("number string object undefined")}"`,
      () => `${local()} ${words("== != ===")} ${words("null undefined true")}`,
      () => `!${expression(d)}`,
      () => `${words("'x' 'z' 'm' 1")} in ${object()}`,
    ])();

  const numeric = [
    (d) => `(${expression(d)} ${words("+ + - - * / % & | ^ << >> >>>")} ${expression(d)})`,
    (d) => `(${expression(d)} ${words("+ - * / % & << >> >>>")} ${literal()})`,
    (d) => `((${expression(d)} ${words("+ - * / %")} ${expression(d)}) | 0)`,
    (d) => `((${expression(d)} + ${expression(d)} * ${literal()}) ${words("|0 >>>0 &255 >>2")})`,
    (d) => `(${words("- + ~")} ${expression(d)})`,
    (d) => `(${condition(d)} ? ${expression(d)} : ${expression(d)})`,
    (d) => `(${condition(d)})`,
    (d) => `(${expression(d)} ${words("&& || ??")} ${expression(d)})`,
    (d) => `(${place(d)}${words("++ --")})`,
    (d) => `Math.${words("abs floor ceil round trunc sqrt fround clz32 sign")}(${expression(d)})`,
    () => `(${words("Math.floor Math.round Number.isInteger isNaN")}(${local()} ${words("/ % *")} ${words("1 1 a b")}) | 0)`,
    () => `((${local()} ${words("+ - % >>>")} ${local()}) ${words("<= >= <")} ${words("2147483647 (-2147483648) 0 8")})`,
    (d) => `Math.${words("min max imul")}(${expression(d)}, ${expression(d)})`,
    (d) => element(d),
    () => `${object()}.${words("x y")}`,
  ];
  const general = [
    (d) => `${object()}.m(${expression(d)})`,
    () => `${object()}.${words("p z length")}`,
    (d) => `${words("tick tick odd A.s bump")}(${expression(d)})`,
    (d) => `${words("sum forward rest")}(${times(below(6), () => expression(d))})`,
    (d) => `${words("sum rest")}(...[${expression(d)}, ${expression(d)}])`,
    (d) => `new ${words("A B C D P")}(${expression(d)}).${words("x p m(1) y")}`,
    (d) => `({ x: ${expression(d)}, y: ${expression(d)} }).${words("x y")}`,
    (d) => `[${expression(d)}, ${expression(d)}][${index(d)}]`,
    (d) => `((t) => t + ${expression(d)})(${expression(d)})`,
    (d) => `"abcdefg".${words("charCodeAt charAt")}(${index(d)})`,
    (d) => `reals.${words("some findIndex")}((t) => t > ${expression(d)})`,
    (d) => `${words("A C P")}.prototype.m.call(${object()}, ${expression(d)})`,
    (d) => (functionCount ? `f${below(functionCount)}(${times(below(4), () => expression(d))})` : local()),
  ];

  function expression(depth) {
    if (depth <= 0 || below(5) === 0) return pick([local, local, literal, () => pick([...counters, "k0", "g0", "shared"])])();
    return pick(isNumeric || below(3) > 0 ? numeric : general)(depth - 1);
  }

  function loop(depth) {
    const i = `i${nameCount++}`;
    const heads = [
      `for (${words("let var")} ${i} = 0; ${i} < ${pick([2, 3, 5, "reals.length"])}; ${i}++)`,
      `for (let ${i} = ${below(5)}; ${i} >= 0; ${i}--)`,
      `for (const ${i} of reals)`,
      `for (const ${i} of count(3, a))`,
      `for (const ${i} in q)`,
    ];
    const head = heads[below(isNumeric ? 3 : 5)];
    counters = [...counters, i];
    const body = block(depth);
    counters = counters.slice(0, -1);
    return `${head} ${body}`;
  }

  const simple = [
    () => `${place(1)} = trim(${expression(3)});`,
    () => `${local()} = ${expression(2)} ${words("- | * ^")} ${expression(1)};`,
    () => `${place(1)} ${words("-= -= *= |= ^= >>= >>>= %=")} ${expression(2)};`,
    () => `${local()} = (${local()} + ${expression(2)}) | 0;`,
    () => `[${local()}, ${local()}] = [${local()}, trim(${expression(1)})];`,
    () => `q = ${pick([`{ x: trim(${expression(1)}), y: ${local()} }`, `new ${words("A D P")}(${local()})`, "o"])};`,
    () => `if (${condition(1)}) ${counters.length ? words("break continue") : `return ${local()}`};`,
    () => (isNumeric ? "u++;" : `numbers.push(${local()}); ${local()} = numbers.pop();`),
  ];
  const compound = [
    (d) => `if (${condition(2)}) ${block(d)} else ${block(d)}`,
    (d) => `if (${condition(1)}) ${block(d)}`,
    loop,
    loop,
    (d) => `try ${block(d)} catch (e) { ${local()} = e instanceof Error ? 9 : e; }`,
    (d) => `try ${block(d)} finally ${block(0)}`,
    (d) => `switch (${expression(1)}) { ${times(5, (i) => `case ${i}: ${statement(d)} ${below(3) ? "break;" : ""}`).join(" ")} default: ${statement(0)} }`,
  ];
  const statement = (depth) => (depth > 0 && below(5) < 2 ? pick(compound)(depth - 1) : pick(simple)());
  const block = (depth) => `{\n${times(1 + below(3), () => statement(depth)).join("\n")}\n}`;

  const functions = times(1 + below(3), (i) => {
    const body = times(2 + below(4), () => statement(2)).join("\n");
    const result = pick(["[u, v, w, q?.x]", "u", "v", "w", expression(2)]);
    functionCount = i + 1; // only now, so that no function calls itself
    return `function f${i}(a, b, c) {${below(2) ? '"use strict";' : ""}
var u = 1, v = ${words("0 0.5 2")}, w = a, o = objects[b & ${pick([0, 1, 3])}], q = { x: a, y: 1 };
${body}
return ${result};
}`;
  });

  const main = `f${functionCount - 1}`;
  const argument = () => pick(["i", "i & 7", "i % 3", "5 - i", "i * 0.5", "3"]);
  const usual = times(3, argument);
  const run = (count, values) =>
    `for (let i = 0; i < ${count}; i++) { try { log(${main}(${values})); } catch (e) { log(e); } }`;
  const surprise = () =>
    pick([
      () => run(4, usual.map((value) => (below(2) ? pick(SURPRISES) : value))),
      () => `try { ${pick(CHANGES)}; } catch (e) { log(e); }`,
      () => `fuse = ${below(9)}; effect = () => { ${pick(CHANGES)}; };`,
    ])();
  return `(function (log) {${WORLD}
var shared = 4;
const bump = (a) => shared++;
const trim = (a) => (typeof a === "string" ? a.slice(0, 4) : a);
${functions.join("\n")}
${run(80, usual)}
${times(6, () => `${surprise()}\n${run(pick([6, 20, 60]), usual)}`).join("\n")}
log([g0, g1, g2, shared, numbers.length, numbers[1], ...reals, ...u32, ...u8, ...i16, ...f64, ...f32]);
})`;
}
