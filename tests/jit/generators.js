// flags: --expose-test262
// Generators and async functions behave the same when their code is inlined and their states are
// never made.

function* upTo(end, step) {
  for (let i = 0; i < end; i++) yield step(i);
  return "end";
}
const same = (value) => value;

test("a guard that fails inside an inlined generator rebuilds it", () => {
  function sum(end, extra) {
    let total = 0;
    for (const value of upTo(end, (i) => (i === 2 ? extra : i))) total += value;
    return total;
  }
  compile(sum, 5, 10);
  assertEqual([sum(5, 10), sum(5, 0.5), sum(4, "x")], [18, 8.5, "1x3"]);
});

test("an exception ends the generator", () => {
  function drain(fails) {
    const items = upTo(3, (i) => {
      if (fails && i === 1) throw "stop";
      return i;
    });
    const seen = [];
    try {
      for (let result; !(result = items.next()).done; ) seen.push(result.value);
    } catch (error) {
      seen.push(error);
    }
    return [seen, items.next()];
  }
  compile(drain, false);
  const finished = { value: undefined, done: true };
  assertEqual(drain(true), [[0, "stop"], finished]);
  assertSettles(drain, (i) => Reflect.apply(drain, undefined, [i & 1]));
  assertEqual([drain(true), drain(false)], [[[0, "stop"], finished], [[0, 1, 2], finished]]);
});

test("a generator that is running cannot be resumed", () => {
  function first(reenters) {
    const items = upTo(2, (i) => (reenters ? items.next() : i));
    return items.next().value;
  }
  compile(first, false);
  assertThrows(TypeError, () => first(true), "already running");
  assertThrows(TypeError, () => upTo(1, same).next.call({}), "incompatible receiver");
  assertThrows(TypeError, () => upTo(1, same).next.call((async function* () {})()));
});

test("a new prototype is noticed", () => {
  function* one() { yield 1; }
  const first = () => one().next().value;
  compile(first);
  one.prototype = { next: () => ({ value: 2 }) };
  assertEqual(first(), 2);
  one.prototype = null;
  assertEqual(first(), 1);
});

test("functions that share a prototype keep their own code", () => {
  function* one() { yield 1; }
  function* two() { yield 2; }
  two.prototype = one.prototype;
  const first = (items) => items.next().value;
  assertSettles(first, () => Reflect.apply(first, undefined, [one()]));
  assertEqual([first(two()), first(one())], [2, 1]);
});

test("a delegate's own result is handed on", () => {
  const result = { value: 7, done: false };
  function* outer(inner) { yield* inner; }
  const first = (inner) => outer(inner).next();
  const foreign = { [Symbol.iterator]: () => ({ next: () => result }) };
  compile(first, foreign);
  assert(first(foreign) === result);
  assertEqual(first([]), { value: undefined, done: true });
});

test("a generator saves what a resumed one passes to it", () => {
  function* inner(value) { yield value; }
  function* outer(value) {
    yield 0;
    yield* inner(value);
  }
  const list = (value) => [...outer(value)];
  compile(outer, 1);
  assertSettles(outer, list);
  assertEqual(list("kept"), [0, "kept"]);
});

test("an async function saves what a resumed one passes to it", async () => {
  async function inner(value) {
    await null;
    return value;
  }
  async function outer(value) {
    await null;
    return await inner(value);
  }
  await outer(1);
  compile(outer, 1);
  assertEqual(await outer("kept"), "kept");
});

test("what Symbol.iterator returns must be an object", () => {
  const count = (iterable) => {
    let n = 0;
    for (const item of iterable) n += item;
    return n;
  };
  const iterable = { __proto__: { [Symbol.iterator]() { return this.made; } }, made: [].values() };
  compile(count, iterable);
  iterable.made = 1;
  assertThrows(TypeError, () => count(iterable), "is not an object");
});

test("an async function that never waits notices a new `then`", async () => {
  class Box {}
  const wrap = async (value) => value;
  const make = () => wrap(new Box());
  compile(make);
  assert((await make()) instanceof Box);
  Box.prototype.then = (resolve) => resolve(3);
  assertEqual(await make(), 3);
});

test("an inlined async function rejects, and wakes what waits for it", async () => {
  const half = async (value, waits) => {
    if (waits) await null;
    return value.size / 2;
  };
  const call = (value, waits) => half(value, waits);
  compile(call, { size: 4 }, false);
  assertEqual([await call({ size: 6 }, false), await call({ size: 5 }, true)], [3, 2.5]);
  assert(await call(null, false).catch((error) => error instanceof TypeError));
});

test("an assumption that breaks inside an inlined generator leaves its objects and `finally`", () => {
  class Step {}
  Step.prototype.size = 1;
  const step = new Step();
  function* count(edit, closed) {
    const total = { value: 0 };
    try {
      for (;;) {
        Reflect.apply(edit, undefined, [total.value]);
        total.value += step.size;
        yield total;
      }
    } finally {
      closed.push(total.value);
    }
  }
  function run(edit) {
    const seen = [];
    for (const total of count(edit, seen)) if (seen.push(total.value) === 3) break;
    return seen;
  }
  assertSettles(run, () => Reflect.apply(run, undefined, [same]));
  assertEqual(run((value) => value === 1 && (Step.prototype.size = 10)), [1, 11, 21, 21]);
});
