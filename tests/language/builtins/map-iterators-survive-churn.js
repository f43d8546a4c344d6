// Iterators keep their place while entries are removed, the table is rehashed, or it is cleared.

test("against a list that never closes its gaps", () => {
  let seed = 1;
  const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const map = new Map();
  const list = [];
  const positions = [];
  const start = () => ({ iterator: map.keys(), position: 0 });
  const walkers = [start(), start(), start()];
  const remove = (key) => {
    if (positions[key] !== undefined) list[positions[key]] = undefined;
    positions[key] = undefined;
  };

  for (let step = 0; step < 5000; step++) {
    const key = random(100);
    const isFilling = step % 1000 < 500;
    if (step % 1300 === 1299) {
      map.clear();
      for (let other = 0; other < 100; other++) remove(other);
    } else if (random(20) < (isFilling ? 15 : 1)) {
      map.set(key, step);
      positions[key] ??= list.push(key) - 1;
    } else {
      assert(map.delete(key) === (positions[key] !== undefined));
      remove(key);
    }
    const which = random(30);
    const walker = walkers[which];
    if (walker === undefined) continue;
    while (walker.position < list.length && list[walker.position] === undefined) walker.position++;
    const { value, done } = walker.iterator.next();
    assertEqual(value, list[walker.position++]);
    if (done) walkers[which] = start();
  }
});

test("forEach over a queue that refills itself", () => {
  const queue = new Set([0, 1, 2]);
  let expected = 0;
  queue.forEach((item) => {
    assert(item === expected++);
    queue.delete(item);
    if (item < 2000) queue.add(item + 3);
  });
  assertEqual([expected, queue.size], [2003, 0]);
});

test("an exhausted iterator stays so", () => {
  const set = new Set();
  const iterator = set.values();
  assert(iterator.next().done);
  set.add(1);
  assert(iterator.next().done);
});

test("equal keys in different forms", () => {
  const half = 0.5;
  const long = "a long enough string to make a rope";
  const map = new Map([1, -0, NaN, 2 ** 40, 2n ** 70n, long + long].map((key, i) => [key, i]));
  const others = [half + half, 0, 0 / 0, 2 ** 20 * 2 ** 20, 1n << 70n, long.repeat(2)];
  assertEqual(
    others.map((key) => map.get(key)),
    [0, 1, 2, 3, 4, 5],
  );
  assertEqual([...map.keys()][1], 0);
  assert(!map.has("1") && !map.has(1n));
});

test("an old table keeps its new entries alive", () => {
  const map = new Map();
  for (let i = 0; i < 600; i++) map.set(i, null);
  hunchInternals.gc();
  for (let i = 0; i < 1200; i++) map.set(i, { i }).delete(i - 600);
  hunchInternals.gc();
  assertEqual(map.size, 600);
  map.forEach((value, key) => assert(value.i === key));
});
