// What promises, copies of objects and proxies skip when nothing could tell, they do when something can.

// How many jobs run before the promise is settled.
async function ticksUntil(promise) {
  let isSettled = false;
  Promise.prototype.then.call(promise, () => (isSettled = true), () => (isSettled = true));
  let ticks = 0;
  for (; !isSettled; ticks++) await null;
  return ticks;
}

test("a promise that is resolved with another takes the standard's jobs, and its outcome", async () => {
  assertEqual(await ticksUntil(new Promise((resolve) => resolve(Promise.resolve(1)))), 3);
  assertEqual(await (async () => Promise.reject("no"))().catch((reason) => reason), "no");
});

test("a promise's own constructor and `then` are used", async () => {
  const log = [];
  const spy = (key, value) =>
    Object.defineProperty(Promise.resolve(1), key, { get: () => (log.push(key), value) });
  await spy("constructor", Promise);
  await new Promise((resolve) => resolve(spy("constructor", Promise)));
  assertEqual(await new Promise((resolve) => resolve(spy("then", (next) => next(2)))), 2);
  assertEqual(log, ["constructor", "constructor", "then"]);
});

test("a changed species of Promise", () => {
  class Other extends Promise {}
  const promise = Promise.resolve();
  assert(promise.then().constructor === Promise);
  const original = Object.getOwnPropertyDescriptor(Promise, Symbol.species);
  Object.defineProperty(Promise, Symbol.species, { get: () => Other });
  const derived = promise.then();
  Object.defineProperty(Promise, Symbol.species, original);
  assert(derived instanceof Other);

  Promise.prototype.constructor = Other;
  const [next, wrapped] = [promise.then(), Promise.resolve(promise)];
  Promise.prototype.constructor = Promise;
  assert(next instanceof Other && wrapped !== promise);
});

test("a spread keeps order, and overwrites, however often it runs", () => {
  const wide = Object.fromEntries(Array.from({ length: 12 }, (_, i) => ["key" + i, i]));
  for (let round = 0; round < 3; round++) {
    assertEqual(Object.entries({ b: 0, ...{ a: 1, b: 2 } }), [["b", 2], ["a", 1]]);
    assertEqual(Object.values({ first: -1, ...wide }), [-1, ...Object.values(wide)]);
    const { key3, ...rest } = wide;
    assertEqual([key3, rest.key3, rest.key4, rest.key11], [3, undefined, 4, 11]);
  }
});

test("Object.assign meets a setter, or a read-only key, that came later", () => {
  const parent = {};
  const copy = () => Object.assign(Object.create(parent), { level: 1 });
  assertEqual([copy().level, copy().level], [1, 1]);
  Object.defineProperty(parent, "level", { set(value) { this.stored = value; }, configurable: true });
  assertEqual(Object.entries(copy()), [["stored", 1]]);
  Object.defineProperty(parent, "level", { value: 0 });
  assertThrows(TypeError, copy);
});

test("an assignment to a dictionary by a computed key obeys its attributes", () => {
  const table = {};
  const store = (key, value) => (table[key] = value);
  const keys = Array.from({ length: 100 }, (_, i) => "key" + i);
  for (const key of [...keys, ...keys]) store(key, 1);
  Object.defineProperty(table, "key1", { writable: false });
  Object.defineProperty(table, "key2", { set(value) { this.key3 = value + 1; } });
  store("key1", 5);
  store("key2", 5);
  assertEqual([table.key1, table.key3], [1, 6]);
});

test("a slice of something like an array reads its holes from its prototypes", () => {
  const slice = (object, ...range) => Array.prototype.slice.apply(object, range);
  assertEqual(slice({ 0: "a", 2: "c", length: 3, __proto__: { 1: "b" } }), ["a", "b", "c"]);
  assertEqual(slice({ 0: "a", 1: "b", length: 1 }), ["a"]);
  assertEqual((function (first) { first = 9; return [first, slice(arguments)]; })(1, 2), [9, [9, 2]]);
});

test("a missing private method is called a method", () => {
  class Owner { #act() {} static use(object) { object.#act(); } }
  let message;
  try { Owner.use({}); } catch (error) { message = error.message; }
  assert(message.includes("a method or accessor"), message);
});
