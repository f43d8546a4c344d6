// What weak maps, weak references and finalization registries keep alive, and what they let go.
// The stack is scanned conservatively, so a few dead objects may linger.

const count = 100;
const aliveIn = (references) => references.filter((reference) => reference.deref()).length;

test("a chain of keys that only values reach", () => {
  const map = new WeakMap();
  const first = Symbol();
  let key = first;
  for (let i = 0; i < 1000; i++) map.set(key, (key = { i }));
  hunchInternals.gc();
  key = first;
  for (let i = 0; i < 1000; i++) assert((key = map.get(key)).i === i);
});

test("churn in an old table", () => {
  const map = new WeakMap();
  const kept = [];
  for (let i = 0; i < 2000; i++) {
    const key = {};
    map.set(key, [i]);
    if (i % 10 === 0) kept.push(key);
    if (i % 10 === 1) assert(map.delete(key) && !map.has(key));
    if (i % 500 === 0) hunchInternals.gc();
  }
  kept.forEach((key, i) => assertEqual(map.get(key), [10 * i]));
});

test("a value does not keep its own key alive", async () => {
  const map = new WeakMap();
  const references = Array.from({ length: count }, () => {
    const key = {};
    map.set(key, { key });
    return new WeakRef(key);
  });
  hunchInternals.gc();
  assertEqual(aliveIn(references), count, "targets last until the end of the job");
  await null;
  hunchInternals.gc();
  assert(aliveIn(references) < count / 10);
  assert(!map.has({}));
});

test("finalization", async () => {
  const finalized = [];
  const registry = new FinalizationRegistry((held) => finalized.push(held.i));
  const early = {};
  const late = Symbol();
  const survivor = {};
  for (let i = 0; i < 3 * count; i++) registry.register({}, { i }, [early, late, undefined][i % 3]);
  registry.register(survivor, { i: -1 }, survivor);
  assert(registry.unregister(early) && !registry.unregister(early));
  hunchInternals.gc();
  assert(registry.unregister(late));
  assertEqual(finalized, []);
  for (let i = 0; i < 4 * count; i++) await null;
  assert(finalized.length > count * 0.9 && finalized.every((i) => i % 3 === 2));
  assertEqual(new Set(finalized).size, finalized.length);
  assert(registry.unregister(survivor));
});
