// flags: --expose-test262
// Lists of arguments and bound functions, when they stop being what they were.

const list = (...items) => items;

test("a spread of another length, with a hole, or of another kind", () => {
  const pass = (items) => list(0, ...items);
  for (const items of [[1], new Array(2), new Set([4, 5]), "ab", [1, 2, 3]]) {
    assertSettles(pass, () => Reflect.apply(pass, undefined, [[1, 2]]));
    assertEqual(pass(items), [0].concat(Array.from(items)));
  }
});

test("`apply` reads the length of what it is given", () => {
  const pass = (items) => [list.apply(null, items), Reflect.apply(list, null, items)];
  function withLength(length) {
    arguments.length = length;
    return arguments;
  }
  assertSettles(pass, (i) => Reflect.apply(pass, undefined, [i & 1 ? [1] : withLength(2, 3)]));
  assertEqual(pass(withLength(1, 3)), [[1], [1]]);
  assertEqual(pass({ length: 1, 0: 4 }), [[4], [4]]);
  assertEqual(pass(new Array(1)), [[undefined], [undefined]]);
  assertThrows(TypeError, () => pass(undefined));
});

test("a function gets all of its arguments, however many", () => {
  function rest(first, ...others) {
    return [others, arguments.length];
  }
  compile(rest, 1, 2, 3);
  for (let count = 0; count < 10; count++) {
    const items = Array.from({ length: count }, (_, i) => i);
    assertEqual(Reflect.apply(rest, undefined, items), [items.slice(1), count]);
  }
});

test("binding notices a new name, and keeps a constructor one", () => {
  function Point(x) { this.x = x; }
  const bind = (fn) => fn.bind(null, 1);
  compile(bind, () => {});
  assertEqual(new (bind(Point))().x, 1);
  assertThrows(TypeError, () => new (bind(() => {}))());
  assertEqual(bind(Object.defineProperty(() => {}, "name", { value: "own" })).name, "bound own");
  assertEqual(bind((a, b, c) => c).length, 2);
});

test("an unknown bound function gets its arguments in order", () => {
  function tell(a, b, c, d, e) {
    "use strict";
    return [this, a, b, c, d, e, arguments.length].join("");
  }
  const call = (fn) => `${fn()} ${fn("x", "y")} ${fn("v", "w", "x", "y", "z")}`;
  const bound = [[], [1], [1, 2], [1, 2, 3], [1, 2, 3, 4]].map((leading) => tell.bind("t", ...leading));
  assertSettles(call, (i) => Reflect.apply(call, undefined, [bound[i % 5]]));
  assertEqual(bound.map(call), [
    "t0 txy2 tvwxyz5",
    "t11 t1xy3 t1vwxy6",
    "t122 t12xy4 t12vwx7",
    "t1233 t123xy5 t123vw8",
    "t12344 t1234x6 t1234v9",
  ]);
  assertEqual(call(Math.max.bind(null, 1)), "1 NaN NaN");
});

test("a species that appears is used", () => {
  const twice = (items) => items.map((item) => item * 2);
  compile(twice, [1, 2]);
  const original = Array.prototype.constructor;
  Array.prototype.constructor = { [Symbol.species]: Object };
  try {
    assert(!Array.isArray(twice([1, 2])));
  } finally {
    Array.prototype.constructor = original;
  }
});

test("a loop over a typed array notices that its buffer has gone", () => {
  const sum = (items, edit) => {
    let total = 0;
    for (const item of items) total += item + edit(items);
    return total;
  };
  compile(sum, Uint32Array.of(1, 2), () => 0);
  assertEqual(sum(Uint32Array.of(2 ** 32 - 1, 2), () => 0), 2 ** 32 + 1);
  assertThrows(TypeError, () => sum(Uint32Array.of(1, 2), (items) => items.buffer.transfer().byteLength));
  assertEqual(sum(Float64Array.of(0.5), () => 0), 0.5);
});
