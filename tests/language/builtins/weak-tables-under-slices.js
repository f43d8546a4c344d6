// flags: --stress=slices
// Weak tables are cleared while scripts run, and must not hand out what was found dead.

function churn(count) {
  let last;
  for (let i = 0; i < count; i++) last = [i, {}];
  return last;
}

test("names that die and come back", () => {
  const kept = [];
  for (let round = 0; round < 30; round++) {
    const object = {};
    for (let i = 0; i < 40; i++) object[`name ${(round * 7 + i) % 100}`] = i;
    if (round % 5 === 0) kept.push([round, object]);
    churn(20);
  }
  for (const [round, object] of kept) {
    for (let i = 0; i < 40; i++) assertEqual(object[`name ${(round * 7 + i) % 100}`], i);
  }
});

test("a weak map that grows and shrinks, and takes old values", () => {
  const map = new WeakMap();
  const keys = Array.from({ length: 200 }, () => ({}));
  keys.forEach((key, i) => map.set(key, [i]));
  const passing = [];
  for (let i = 0; i < 2000; i++) {
    map.set((passing[i % 300] = {}), [i]);
    const [first, second] = [keys[i % 200], keys[(i * 7) % 200]];
    const value = map.get(first);
    map.set(first, map.get(second)).set(second, value);
  }
  assertEqual(new Set(keys.map((key) => map.get(key)[0])).size, 200);
});

test("a weak reference gives a whole object or none", async () => {
  const held = [];
  const references = [];
  const revived = [];
  const finalized = new Set();
  const registry = new FinalizationRegistry((id) => finalized.add(id));
  for (let id = 0; id < 400; id++) {
    held[id % 20] = { id, parts: [id] };
    references.push(new WeakRef(held[id % 20]));
    registry.register(held[id % 20], id);
    await null;
    const target = references[Math.max(id - 20 - (id % 37), 0)].deref();
    if (target && id % 3 === 0) revived.push(target);
    churn(10);
  }
  assert(revived.length > 0);
  for (const { id, parts } of revived) assert(parts[0] === id && !finalized.has(id));
});

test("registered symbols that die and come back", () => {
  const kept = new Map();
  const names = Array.from({ length: 1500 }, (_, i) => Symbol.keyFor(Symbol.for(`symbol ${i}`)));
  for (let i = 0; i < 6000; i++) {
    const name = names[(i * 7) % names.length];
    const symbol = Symbol.for(name);
    assertEqual(symbol, kept.get(name) ?? symbol);
    if (i % 11 === 0) kept.set(name, symbol);
    churn(3);
  }
  for (const [name, symbol] of kept) assertEqual(Symbol.keyFor(symbol), name);
});
