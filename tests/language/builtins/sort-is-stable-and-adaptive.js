const range = (length, item) => Array.from({ length }, (_, i) => item(i));

test("equal items keep their order", () => {
  const patterns = [(i) => (i * 37) % 11, (i) => -(i >> 1), (i) => i % 60, (i) => (i < 120 ? i : -i)];
  for (const pattern of patterns) {
    const sorted = range(150, (i) => ({ key: pattern(i), i })).sort((a, b) => a.key - b.key);
    assertEqual(sorted.map(({ i }) => i).sort((a, b) => a - b), range(150, (i) => i));
    sorted.reduce((a, b) => {
      assert(a.key < b.key || (a.key === b.key && a.i < b.i));
      return b;
    });
  }
});

test("sorted and reversed input take one pass", () => {
  for (const sign of [1, -1]) {
    let comparisons = 0;
    range(200, (i) => sign * i).sort((a, b) => (comparisons++, a - b));
    assert(comparisons < 200);
  }
});

test("the default order is by text, then undefined, then holes", () => {
  const sorted = [10, undefined, , 9, "a", -1, null].sort();
  assertEqual(sorted.slice(0, 6), [-1, 10, 9, "a", null, undefined]);
  assertEqual([sorted.length, 5 in sorted, 6 in sorted], [7, true, false]);
});

test("a comparator that throws leaves the array alone", () => {
  const array = [3, 2, 1];
  assertThrows(TypeError, () => array.sort(() => null.x));
  assertEqual(array, [3, 2, 1]);
});

test("a comparator that lies or empties the array loses nothing", () => {
  const array = range(100, (i) => i);
  let calls = 0;
  array.sort(() => ((array.length = 0), (calls++ % 3) - 1));
  assertEqual(array.sort((a, b) => a - b), range(100, (i) => i));
});
