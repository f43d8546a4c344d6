test("a field is loaded and checked once", () => {
  function square(point) { return point.x * point.x + point.x; }
  const { all } = compile(square, { x: 2 });
  if (isGraphPlain) assertEqual(all.match(/Load|HasShape/g), ["HasShape", "Load"]);
  let reads = 0;
  assertEqual(square({ get x() { return ++reads; } }), 5);
});

test("a store through another name is seen", () => {
  function change(a, b) { const before = a.x; b.x = before + 1; return a.x; }
  compile(change, { x: 1 }, { x: 1 });
  const both = { x: 1 };
  assertEqual(change(both, both), 2);
});

test("what a loop does not change is hoisted", () => {
  function total(box, count) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum ^= box.inner.value;
    return sum;
  }
  assertLacks(compile(total, { inner: { value: 3 } }, 5).loops, "Load", "HasShape");
  assertEqual(total(null, 0), 0);
});

test("what a loop changes is not hoisted", () => {
  function total(from, to) {
    let sum = 0;
    for (let i = 0; i < 4; i++) { sum += from.value; to.value = i; }
    return sum;
  }
  compile(total, { value: 1 }, { value: 1 });
  const both = { value: 10 };
  assertEqual(total(both, both), 13);
});

test("an object that does not escape is made only by deoptimization", () => {
  class Pair { constructor(a, b) { this.a = a; this.b = b; this.self = null; } }
  function measure(a, b) {
    const pair = new Pair(a, [b, a]);
    pair.a++;
    return b + 1 > 100 ? Object(pair) : pair.a + pair.b[0];
  }
  assertLacks(compile(measure, 1, 2).all, "Allocate", "Call");
  const pair = measure(1, 100.5);
  assert(pair instanceof Pair);
  assertEqual({ ...pair }, { a: 2, b: [100.5, 1], self: null });
});

test("an object that is rebuilt keeps its identity across frames", () => {
  function inner(box, n) { box.n = n + 1; return box; }
  function outer(n) { const box = { n }; return inner(box, n) === box && box.n; }
  assertLacks(compile(outer, 1).all, "Allocate");
  assertEqual(outer("a"), "a1");
});

test("iterating over an array allocates nothing", () => {
  function total(array) {
    let sum = 0;
    for (const value of array) sum += value;
    const [first, second] = array;
    array.forEach((value) => { sum += value; });
    return sum + first + second;
  }
  assertLacks(compile(total, [1, 2, 3]).loops, "Allocate", "Call");
  assertEqual(total([1, 2, 0.5]), 10);
  assertEqual(total(Object.assign([1, 2], { *[Symbol.iterator]() { yield* [5, 5]; } })), 23);
});

test("stores into a new object need no barrier, but later ones do", () => {
  function link(old, value) { const fresh = { value }; old.next = fresh; }
  const old = { next: null };
  const stores = compile(link, old, {}).all.match(/Store.*/g);
  assertEqual(stores.map((store) => store.includes("barrier")), [false, true]);
});

test("a hole reads as undefined until a prototype has elements", () => {
  const prototype = Object.create(Array.prototype);
  const array = Object.setPrototypeOf([1], prototype);
  function read(index) { return array[index]; }
  assertLacks(compile(read, 3).all, "Call");
  prototype[3] = "inherited";
  assertEqual(read(3), "inherited");
});

test("a constant typed array has a constant length until it is detached", () => {
  const bytes = new Uint8Array(256).fill(7);
  function read(index) { return bytes[index & 255]; }
  assertLacks(compile(read, 3).all, "out of bounds");
  bytes.buffer.transfer();
  assertEqual(read(3), undefined);
});

test("an object made in a peeled loop is rebuilt whole on the way out", () => {
  function find(box, wanted) {
    for (let i = 0; i < box.count; i++) {
      const pair = { i, wanted };
      if (i === wanted) return Object.values(pair);
    }
  }
  assertLacks(compile(find, { count: 3 }, -1).loops, "Allocate", "HasShape");
  assertEqual(find({ count: 3 }, 2), [2, 2]);
});

test("spreading rest parameters allocates nothing, until iteration is replaced", () => {
  const add = (a, b, c) => a + b + c;
  const forward = (...rest) => add(...rest, 100);
  function run(a) { return forward(a, 1); }
  assertLacks(compile(run, 1).all, "Allocate", /Call(Helper)?\[/);
  assertEqual(run("a"), "a1100");
  const original = Array.prototype[Symbol.iterator];
  Array.prototype[Symbol.iterator] = function* () { yield 5; yield 6; };
  const result = run(1);
  Array.prototype[Symbol.iterator] = original;
  assertEqual(result, 111);
});

test("for-in steps without a call, and skips a key that is deleted meanwhile", () => {
  function keysOf(object, doomed) {
    let keys = "";
    for (const key in object) { keys += key; delete object[doomed]; }
    return keys;
  }
  assertHas(compile(keysOf, { a: 1, b: 2 }, "z").loops, "ShapeOf");
  assertEqual(keysOf({ a: 1, b: 2, c: 3 }, "b"), "ac");
});

test("the check of an element's type stands in for the check for a hole", () => {
  function total(items) {
    let sum = 0;
    for (let i = 0; i < items.length; i++) sum += items[i].weight;
    return sum;
  }
  assertLacks(compile(total, [{ weight: 1 }, { weight: 2 }]).loops, "<hole>");
  const holey = Object.setPrototypeOf([{ weight: 1 }, { weight: 2 }], [{ weight: 40 }]);
  delete holey[0];
  assertEqual(total(holey), 42);
});
