// Compiled code steps through maps and sets by itself, and notices when their entries move.

const range = (count) => Array.from({ length: count }, (_, i) => i);
const mapOf = (count) => new Map(range(count).map((key) => [key, -key - 1]));
const keep = () => {};

// Each is made after the third of twenty entries, and has the keys that are then still to come.
const edits = [
  [(items) => items.delete(3), range(20).slice(4)],
  [(items) => range(18).forEach((key) => items.delete(key)), [18, 19]],
  [(items) => items.clear(), []],
  [(items, add) => (items.clear(), range(5).forEach((key) => add(key + 50))), [50, 51, 52, 53, 54]],
  [(items, add) => (items.delete(0), range(99).slice(20).forEach(add)), range(99).slice(3)],
  [(items, add) => (items.delete(2), add(2)), [...range(20).slice(3), 2]],
];

// `walk(items, visit)` calls `visit(key)` for each entry.
function assertFollowsEdits(walk, make) {
  for (const [edit, later] of edits) {
    assertSettles(walk, () => Reflect.apply(walk, undefined, [make(3), keep]));
    const items = make(20);
    const add = (key) => (items instanceof Map ? items.set(key, -key - 1) : items.add(key));
    const seen = [];
    walk(items, (key) => seen.push(key) === 3 && edit(items, add));
    assertEqual(seen, [0, 1, 2, ...later]);
  }
}

test("the pairs of a map", () => {
  function pairs(map, visit) { for (const [key, value] of map) visit(key + value === -1 ? key : NaN); }
  assertFollowsEdits(pairs, mapOf);
});

test("the values of a map", () => {
  function values(map, visit) { for (const value of map.values()) visit(-value - 1); }
  assertFollowsEdits(values, mapOf);
});

test("the items of a set", () => {
  function items(set, visit) { for (const item of set) visit(item); }
  assertFollowsEdits(items, (count) => new Set(range(count)));
});

test("`forEach`", () => {
  function each(map, visit) { map.forEach((value, key) => visit(key + value === -1 ? key : NaN)); }
  assertFollowsEdits(each, mapOf);
});

test("an iterator of another mode or kind", () => {
  function first(iterator) { for (const item of iterator) return item; }
  assertSettles(first, () => Reflect.apply(first, undefined, [mapOf(1).keys()]));
  const others = [mapOf(1).values(), mapOf(1).entries(), new Set([7]).entries(), new Map().keys()];
  assertEqual(others.map(first), [-1, [0, -1], [7, 7], undefined]);
});

test("a loop and `next` share one position, and an iterator that has ended stays so", () => {
  function alternate(iterator) {
    const seen = [];
    for (const key of iterator) seen.push(key, iterator.next().value);
    return seen;
  }
  assertSettles(alternate, () => Reflect.apply(alternate, undefined, [mapOf(4).keys()]));
  const map = mapOf(4);
  const keys = map.keys();
  assertEqual(alternate(keys), [0, 1, 2, 3]);
  map.set(4, 0);
  assertEqual(alternate(keys), []);
});
