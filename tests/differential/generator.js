// Makes a valid, terminating program from a seed. The program warms its functions on ordinary values,
// then surprises them, and reports every result through `log`.
/* global WORLD, SURPRISES, CHANGES */
/* exported generateProgram */
"use strict";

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
  const object = () => pick(["o", "o", "q", `crowd[(${pick([...counters, "a", "a"])} & 31) % 20]`, `objects[${below(7)}]`, `objects[${pick([...counters, "a & 3"])}]`]);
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
      () => `${object()}.constructor === ${words("A C")}`,
      () => `${words("A C P")}.prototype.isPrototypeOf(${pick([object, local])()})`,
      () => `${local()} instanceof ${words("A kinds[2] kinds[b&7] Array")}`,
      () => `${words("map set")}.has(${expression(d)})`,
      () => `${object()}.hasOwnProperty(names[${index(d)}])`,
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
    () => `${object()}.${words("p z t t length")}`,
    (d) => `${words("tick tick odd A.s bump bound")}(${expression(d)})`,
    (d) => `${words("sum forward rest alias")}(${times(below(6), () => expression(d))})`,
    (d) => `${words("sum rest")}(...[${expression(d)}, ${expression(d)}])`,
    (d) => `new ${words("A B C D P")}(${expression(d)}).${words("x p m(1) y")}`,
    (d) => `({ x: ${expression(d)}, y: ${expression(d)} }).${words("x y")}`,
    (d) => `[${expression(d)}, ${expression(d)}][${index(d)}]`,
    (d) => `((t) => t + ${expression(d)})(${expression(d)})`,
    (d) => `${words("text 'abcdefg'")}${words(".charCodeAt(?) .charAt(?) [?] .slice(?).length").replace("?", () => index(d))}`,
    (d) => `\`\${trim(${expression(d)})}-\`${pick(["", ".length"])}`,
    (d) => `${object()}[names[${index(d)}]]`,
    (d) => `(${local()}?.${words("x length m?.(1)")} ?? ${expression(d)})`,
    (d) => `map.get(${expression(d)})`,
    (d) => `${words("numbers.at reals.at text.codePointAt isFinite")}(${expression(d)})`,
    (d) => `view.${words("getInt8 getInt16 getUint16 getInt32 getUint32 getFloat32 getFloat64")}(${index(d)}${pick(["", ", true"])})`,
    (d) => `options(${pick([object(), `{ y: ${expression(d)} }`])}${pick(["", ", numbers", `, [${local()}]`])})`,
    (d) => `({ ...${object()}, y: ${expression(d)} }).${words("x y")}`,
    (d) => `down(${local()} & 3, ${expression(d)})`,
    (d) => `counter(${expression(d)})()`,
    (d) => `stream.next(trim(${expression(d)})).value`,
    (d) => `reals.reduce((s, t) => s - t * ${expression(d)}, 0)`,
    (d) => `reals.${words("map filter")}((t) => ${expression(d)})[1]`,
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
      `for (const ${i} of set.keys())`,
    ];
    const head = heads[below(isNumeric ? 3 : heads.length)];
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
  ];
  const simpleWithCalls = [
    () => `numbers.push(${local()}); ${local()} = numbers.pop();`,
    () => `({ x: ${local()}, y: ${local()} = 5 } = ${object()});`,
    () => `${pick(["kept", "kept", object() + ".z"])} = ${pick(["q", "[q, u]", "{ q }"])};`,
    () => `${object()}[names[${local()} & 1]] = ${local()};`,
    () => `map.set(${expression(1)} & 7, ${local()});`,
    () => `view.${words("setUint8 setInt16 setUint32")}(${index(1)}, ${expression(1)}, ${local()});`,
    () => `later = () => ${local()}++;`,
    () => `${local()} = later();`,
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
  const statement = (depth) =>
    depth > 0 && below(5) < 2 ? pick(compound)(depth - 1) : pick(isNumeric || below(4) > 0 ? simple : simpleWithCalls)();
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
var shared = 4, kept, later = () => 0;
const stream = echo(1);
const bump = (a) => shared++;
const trim = (a) => (typeof a === "string" ? a.slice(0, 4) : a);
${functions.join("\n")}
${run(250, usual)}
${times(6, () => `${surprise()}\n${run(pick([6, 30, 150]), usual)}`).join("\n")}
log([kept?.x, kept?.q?.y, g0, g1, g2, shared, numbers.length, numbers[1], ...reals, ...u32, ...u8, ...i16, f64[0], f64[1], f64[2], f64[3], ...f32]);
})`;
}
