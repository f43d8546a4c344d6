// Makes a valid, terminating program from a seed. The program warms its functions on ordinary values,
// then surprises them, and reports every result through `log`.
//
// Each program uses only a few of the kinds of expression and statement, and uses those often. One
// that mixed them all would soon make every guess fail, and then test nothing but generic code.
/* global WORLD, INTEGER_SURPRISES, SURPRISES, CHANGES */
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
  const few = (most, items) => times(1 + below(most), () => pick(items));

  let functionCount = 0;
  let counters = [];
  let nameCount = 0;
  const size = 1 + below(3);
  // Some programs keep to numbers, so that their loops stay free of calls.
  const isNumeric = below(3) === 0;
  // Others dwell on receivers of several classes, and on changes to those.
  const receivers = !isNumeric && below(3) === 0 ? words("flock flock crowd objects") : null;

  const local = () => words("a b c u v w");
  const counterOr = (other) => pick([...counters, other]);
  const literals = few(8, "0 1 1 2 2 3 3 5 7 8 31 255 1000 65535 0.5 (-1) (-4) 1073741824 2147483647".split(" "));
  const literal = () => pick(literals);
  const index = (d) => pick([`${expression(d)} & 7`, `${expression(d)} & 3`, `${below(4)}`, counterOr("1"), counterOr(local())]);
  const oneOf = (name) => `${name}[${name === "crowd" ? `(${counterOr("a")} & 31) % 20` : `${counterOr("a")} & 3`}]`;
  const objects = receivers
    ? [() => oneOf(receivers)]
    : few(3, [() => "o", () => "q", () => `objects[${below(7)}]`, () => oneOf(words("objects crowd flock"))]);
  const object = () => pick(objects)();
  const arrays = few(2, "numbers numbers numbers reals i32 u32 u8 i16 f64 f32".split(" "));
  const element = (d) => {
    const array = pick(arrays);
    return array === "reals" ? `reals[${expression(d)} & 3]` : `${array}[${index(d)}]`;
  };
  const places = few(4, [local, local, () => words("g0 g1 g2 shared"), () => `${object()}.${words("x y p")}`, element, element]);
  const place = (d) => pick(places)(d);

  const conditions = few(4, [
    (d) => `${expression(d)} ${words("< <= > >= == != === !==")} ${expression(d)}`,
    (d) => `${expression(d)} ${words("< <= > >= === !==")} ${literal()}`,
    (d) => `(${expression(d)} >>> 0) < (${expression(d)} >>> 0)`,
    () => `${object()} instanceof ${words("A B C D P G")}`,
    () => `${object()}.constructor === ${words("A C G")}`,
    () => `${words("A C G P")}.prototype.isPrototypeOf(${pick([object, local])()})`,
    () => `${local()} instanceof ${words("A kinds[2] kinds[b&7] Array")}`,
    () => `typeof ${local()} === "${words("number string object undefined")}"`,
    () => `${local()} ${words("== != ===")} ${words("null undefined true")}`,
    (d) => `!${expression(d)}`,
    (d) => `${words("map set")}.has(${expression(d)})`,
    () => `${words("'x' 'z' 'm' 1")} in ${object()}`,
    (d) => `${object()}.hasOwnProperty(names[${index(d)}])`,
  ]);
  const condition = (d) => pick(conditions)(d);

  const operators = few(4, "+ + - - * * / % & | ^ << >> >>>".split(" "));
  const arithmetic = (d) => `(${expression(d)} ${pick(operators)} ${below(3) ? expression(d) : literal()})`;
  const numeric = [
    arithmetic,
    (d) => `(${arithmetic(d)} | 0)`,
    (d) => `((${expression(d)} + ${expression(d)} * ${literal()}) ${words("|0 >>>0 &255 >>2")})`,
    (d) => `(${words("- + ~")} ${expression(d)})`,
    (d) => `(${condition(d)} ? ${expression(d)} : ${expression(d)})`,
    (d) => `(${condition(d)})`,
    (d) => `(${expression(d)} ${words("&& || ??")} ${expression(d)})`,
    (d) => `(${place(d)}${words("++ --")})`,
    (d) => `Math.${words("abs floor ceil round trunc sqrt fround clz32 sign")}(${expression(d)})`,
    () => `(${words("Math.floor Math.round Number.isInteger isNaN isFinite")}(${local()} ${words("/ % *")} ${words("1 1 a b")}) | 0)`,
    () => `((${local()} ${words("+ - % >>>")} ${local()}) ${words("<= >= <")} ${words("2147483647 (-2147483648) 0 8")})`,
    (d) => `Math.${words("min max imul")}(${expression(d)}, ${expression(d)})`,
    place,
    place,
    element,
    () => `${object()}.${words("x y")}`,
  ];
  const methodCall = (d) => `${object()}.m(${expression(d)})`;
  const inherited = () => `${object()}.${words("p p z t t length")}`;
  const general = [
    methodCall,
    inherited,
    (d) => `${object()}[names[${index(d)}]]`,
    (d) => `(${local()}?.${words("x length m?.(1)")} ?? ${expression(d)})`,
    (d) => `${words("A C P")}.prototype.m.call(${object()}, ${expression(d)})`,
    (d) => `${words("tick tick odd A.s bump bound")}(${expression(d)})`,
    (d) => `${words("sum forward rest alias")}(${times(below(6), () => expression(d))})`,
    (d) => `${words("sum rest")}(...[${expression(d)}, ${expression(d)}])`,
    (d) => `options(${pick([object(), `{ y: ${expression(d)} }`])}${pick(["", ", numbers", `, [${local()}]`])})`,
    (d) => `down(${local()} & 3, ${expression(d)})`,
    (d) => `counter(${expression(d)})()`,
    (d) => `((t) => t + ${expression(d)})(${expression(d)})`,
    (d) => `stream.next(trim(${expression(d)})).value`,
    (d) => `new ${words("A B C D P H")}(${expression(d)}).${words("x p m(1) y")}`,
    (d) => `({ x: ${expression(d)}, y: ${expression(d)} }).${words("x y")}`,
    (d) => `({ ...${object()}, y: ${expression(d)} }).${words("x y")}`,
    (d) => `[${expression(d)}, ${expression(d)}][${index(d)}]`,
    (d) => `${words("text 'abcdefg'")}.${words("charCodeAt charAt codePointAt")}(${index(d)})`,
    (d) => `text[${index(d)}]`,
    (d) => `\`\${trim(${expression(d)})}-\`${pick(["", ".length"])}`,
    (d) => `${words("map.get numbers.at reals.at")}(${expression(d)})`,
    (d) => `view.get${words("Int8 Int16 Uint16 Int32 Uint32 Float32 Float64")}(${index(d)}${pick(["", ", true"])})`,
    (d) => `reals.${words("some findIndex")}((t) => t > ${expression(d)})`,
    (d) => `reals.reduce((s, t) => s - t * ${expression(d)}, 0)`,
    (d) => `reals.${words("map filter")}((t) => ${expression(d)})[1]`,
  ];
  const ownCall = (d) => (functionCount ? `f${below(functionCount)}(${times(below(4), () => expression(d))})` : local());
  const product = () => `(${words("a b c")} ${words("* * / %")} ${words("a b c (-4)")})`;
  const expressions = [arithmetic, ...few(2 * size, numeric), ...(isNumeric ? [] : [...few(2 * size, general), ownCall])];
  if (isNumeric && below(2) === 0) expressions.push(product);
  if (receivers) expressions.push(methodCall, methodCall, inherited, () => `(${object()} instanceof ${words("A C G")})`);

  function expression(depth) {
    if (depth > 0 && below(5) > 0) return pick(expressions)(depth - 1);
    if (counters.length > 0 && below(6) === 0) return `(${pick(counters)} ${words("< <= > >=")} ${below(5)} ? 1 : 2)`;
    return pick([local, local, literal, () => counterOr(words("a b k0 g0 shared"))])();
  }

  function loop(depth) {
    const i = `i${nameCount++}`;
    const heads = [
      `for (${words("let var")} ${i} = 0; ${i} < ${pick([2, 3, 4, 5, "reals.length", "(b & 7)"])}; ${i}++)`,
      `for (let ${i} = 0; ${i} <= ${below(5)}; ${i}++)`,
      `for (let ${i} = ${below(5)}; ${i} >= 0; ${i}--)`,
      `for (const ${i} of reals)`,
      `for (const ${i} of count(3, a))`,
      `for (const ${i} in q)`,
      `for (const ${i} of set.keys())`,
    ];
    const head = heads[below(isNumeric || below(2) ? 4 : heads.length)];
    counters = [...counters, i];
    const body = block(depth);
    counters = counters.slice(0, -1);
    return `${head} ${body}`;
  }

  const observe = () => `seen[${below(4)}] = ${expression(size)};`;
  const plain = [
    () => `${place(1)} = ${isNumeric ? `${expression(size)} - 0` : `trim(${expression(size)})`};`,
    () => `${local()} = ${expression(size)} ${words("- | * ^")} ${expression(1)};`,
    () => `${place(1)} ${words("-= -= *= |= ^= >>= >>>= %=")} ${expression(size)};`,
    () => `${local()} = (${local()} + ${expression(size)}) | 0;`,
    () => `[${local()}, ${local()}] = [${local()}, trim(${expression(1)})];`,
    () => `q = ${pick([`{ x: trim(${expression(1)}), y: ${local()} }`, `new ${words("A D P")}(${local()})`, "o"])};`,
    () => `if (${condition(1)}) ${counters.length ? words("break continue") : `return ${local()}`};`,
  ];
  const withCalls = [
    () => `numbers.push(${local()}); ${local()} = numbers.pop();`,
    () => `({ x: ${local()}, y: ${local()} = 5 } = ${object()});`,
    () => `${pick(["kept", "kept", `${object()}.z`])} = ${pick(["q", "[q, u]", "{ q }"])};`,
    () => `${object()}[names[${local()} & 1]] = ${local()};`,
    () => `map.set(${expression(1)} & 7, ${local()});`,
    () => `view.set${words("Uint8 Int16 Uint32")}(${index(1)}, ${expression(1)}, ${local()});`,
    () => `later = () => ${local()}++;`,
    () => `${local()} = later();`,
    () => "tick();",
  ];
  const simple = [observe, ...few(3, plain), ...(isNumeric ? [] : few(2, withCalls))];
  const compound = [
    loop,
    ...few(3, [
      (d) => `if (${condition(size)}) ${block(d)} else ${block(d)}`,
      (d) => `if (${condition(1)}) ${block(d)}`,
      (d) => `try ${block(d)} catch (e) { ${local()} = e instanceof Error ? 9 : e; }`,
      (d) => `try ${block(d)} finally ${block(0)}`,
      (d) => `switch (${expression(1)}) { ${times(5, (i) => `case ${i}: ${statement(d)} ${below(3) ? "break;" : ""}`).join(" ")} default: ${statement(0)} }`,
    ]),
  ];
  const statement = (depth) => (depth > 0 && below(5) < 2 ? pick(compound)(depth - 1) : pick(simple)());
  const block = (depth) => `{\n${times(1 + below(3), () => statement(depth)).join("\n")}\n}`;

  const helperCount = isNumeric ? 0 : below(size);
  const functions = times(helperCount + 1, (i) => {
    const body = [...times(1 + below(size + 1), () => statement(2)), observe()].join("\n");
    // Arrays that came back into a function could nest, and double their text each time.
    const result = pick([local(), expression(size), ...(i === helperCount ? ["[u, v, w, q?.x]", "[a, b, c]"] : [])]);
    functionCount = i + 1; // only now, so that no function calls itself
    return `function f${i}(a, b, c) {${below(2) ? '"use strict";' : ""}
var u = 1, v = ${words("3 0.5 2")}, w = a, o = objects[b & ${pick([0, 1, 3])}], q = { x: a, y: 1 };
${body}
return ${result};
}`;
  }).join("\n");

  const usual = times(3, () => pick(["i", "i", "(i & 7) + 1", "(i & 3) + 1", "i % 3", "-1 - (i & 3)", "i * 0.5", "3"]));
  if (receivers) usual[0] = "i";
  const run = (count, values) =>
    `for (let i = 1; i <= ${count}; i++) { try { log(f${functionCount - 1}(${values}), seen); } catch (e) { log(e); } }`;
  const relevant = Object.keys(CHANGES).filter((pattern) => functions.replaceAll("objects[b", "").match(pattern));
  const change = () => pick(CHANGES[receivers && below(3) > 0 ? receivers : pick(relevant)]);
  const burst = (values) => times(3, () => run(2, usual.map((value) => (below(2) ? pick(values) : value)))).join("\n");
  const surprise = () =>
    pick([
      () => usual.map((_, position) => run(2, usual.with(position, "0"))).join("\n"),
      () => burst(INTEGER_SURPRISES),
      () => burst([...INTEGER_SURPRISES, ...SURPRISES]),
      () => `try { ${change()}; } catch (e) { log(e); }`,
      () => `fuse = ${below(9)}; effect = () => { ${change()}; }; ${functions.match(/tick|down/) ? "" : "try { effect(); } catch {}"}`,
    ])();
  return `(function (log) {${WORLD}${functions}
${run(300, usual)}
${times(6, () => `${surprise()}\n${run(pick([6, 30, 150]), usual)}`).join("\n")}
log([kept?.x, kept?.q?.y, g0, g1, g2, shared, numbers.length, ...numbers.slice(0, 8), ...reals, ...u32, ...u8, ...i16, ...f64, ...f32]);
})`;
}
