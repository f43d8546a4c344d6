// A comparator that only subtracts is not called. A bound one always is, and so checks the other.

const agrees = (items, comparator) => {
  const expected = items.toSorted(comparator.bind());
  assert(
    items.toSorted(comparator).every((item, i) => Object.is(item, expected[i])),
    `${comparator}`,
  );
};
const special = [0, -0, Infinity, -Infinity, 5e-324, -5e-324, 1e308, -1e308, 2 ** 31, 0.5];
const numbers = (length) =>
  Array.from({ length }, (_, i) => (i % 3 === 0 ? special[(i * 7) % 10] : ((i * 7919) % 41) - 20));

test("differences of numbers, fields, elements and lengths", () => {
  for (const length of [2, 32, 33, 64, 65, 300]) {
    const all = numbers(length);
    const records = all.map((x, i) => (i % 2 === 0 ? { x, y: i % 5 } : { y: i % 5, x }));
    agrees(all, (a, b) => a - b);
    agrees(all, (a, b) => b - a);
    agrees(records, (a, b) => a.x - b.x);
    agrees(records, (a, b) => b.x - a.x);
    agrees(
      all.map((x) => [0, x]),
      (a, b) => b[1] - a[1],
    );
    agrees(
      all.map((x, i) => (i % 2 === 0 ? `${x}` : Array(i % 7))),
      (a, b) => a.length - b.length,
    );
  }
});

test("what only looks like a difference", () => {
  const records = numbers(40).map((x, i) => ({ x, y: i % 5 }));
  agrees(records, (a, b) => a.x - b.y);
  agrees(records, (a) => a.x - a.x);
  agrees(records, (a, b) => ((b = a.y), (a = b.y), b - a));
  agrees(records, (a, b, c) => ((c = a.y - b.y), a));
  agrees(numbers(40), (a, b, c) => a - c);
  agrees(numbers(40), async (a, b) => a - b);
  agrees([3, NaN, 1, "2", 0, NaN, -1], (a, b) => a - b);
});

test("what a call would run, still runs", () => {
  let count = 0;
  const counted = (value) => (count++, value);
  const odd = [
    {
      get x() {
        return counted(2);
      },
    },
    { x: { valueOf: () => counted(2) } },
    new Proxy({ x: 2 }, { get: () => counted(2) }),
    Object.create({
      get x() {
        return counted(2);
      },
    }),
  ];
  for (const item of odd) {
    count = 0;
    assert([{ x: 3 }, item, { x: 1 }].sort((a, b) => a.x - b.x)[1] === item && count > 0);
  }
  assertThrows(TypeError, () => [{ x: 1 }, null].sort((a, b) => a.x - b.x));
  assertThrows(TypeError, () => [1, 2n].sort((a, b) => a - b));
});

test("strings that differ late, or beyond Latin-1", () => {
  const parts = ["", "\0", "a", "ÿ", "Ā", "ā", "abcdefg", "\uffff"];
  const all = parts.flatMap((a) => parts.flatMap((b) => [a + b, b + a + b]));
  assertEqual(
    all.toSorted(),
    all.toSorted((a, b) => (a < b ? -1 : +(a > b))),
  );
});

test("typed arrays", () => {
  for (const Kind of [Int8Array, Uint32Array, Float32Array, Float64Array]) {
    for (const all of [numbers(300), numbers(300).map((x) => x + 0), [2, NaN, 1, NaN, 3]]) {
      agrees(new Kind(all), (a, b) => a - b);
      agrees(new Kind(all), (a, b) => b - a);
    }
  }
  assertThrows(TypeError, () => new BigInt64Array(2).sort((a, b) => a - b));
});
