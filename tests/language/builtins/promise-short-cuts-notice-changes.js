// `catch` and the combinators do without calling `then`, for as long as no script could tell.

const users = {
  catch: (promise) => promise.catch(() => {}),
  all: (promise) => Promise.all([promise]),
  allSettled: (promise) => Promise.allSettled([promise]),
  any: (promise) => Promise.any([promise]),
  race: (promise) => Promise.race([promise]),
};

// That each of them reads the property, once it is a getter.
function assertIsRead(holderOf, key) {
  for (const [name, use] of Object.entries(users)) {
    for (let i = 0; i < 20; i++) use(Promise.resolve(i));
    const promise = Promise.resolve(1);
    const holder = holderOf(promise);
    const original = Object.getOwnPropertyDescriptor(holder, key);
    const value = holder[key];
    let isRead = false;
    Object.defineProperty(holder, key, { get: () => ((isRead = true), value), configurable: true });
    use(promise);
    if (original) Object.defineProperty(holder, key, original);
    assert(isRead, name);
  }
}

test("a new `then`", () => assertIsRead(() => Promise.prototype, "then"));
test("a promise's own `then`", () => assertIsRead((promise) => promise, "then"));
test("a new constructor", () => assertIsRead(() => Promise.prototype, "constructor"));
test("a new species", () => assertIsRead(() => Promise, Symbol.species));

test("a promise that is settled through its functions, and then directly, keeps the first", async () => {
  const late = {};
  const first = Promise.resolve(late);
  late.then = (resolve) => Promise.resolve().then(() => resolve("first"));
  assertEqual(await Promise.race([first, Promise.resolve("second")]), "first");
});

test("a combinator takes as many jobs as `then` would", async () => {
  const order = [];
  const all = Promise.all([1, Promise.resolve(2)]).then((values) => order.push(values));
  await Promise.resolve().then(() => order.push("one")).then(() => order.push("two"));
  await all;
  assertEqual(order, ["one", [1, 2], "two"]);
});
