// flags: --expose-test262
// Loops over built-in iterators notice what changes under them.

function afterCompiling(fn, argument, change) {
  compile(fn, argument);
  const undo = change();
  try {
    return fn(argument);
  } finally {
    undo();
  }
}

function replace(object, key, value) {
  const original = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, { value, configurable: true, writable: true });
  return () => (original ? Object.defineProperty(object, key, original) : delete object[key]);
}

const once = (value) => {
  let isDone = true;
  return () => ({ value, done: (isDone = !isDone) });
};

test("a map that is edited by the loop", () => {
  function drain(map, edits) {
    const seen = [];
    for (const [key, value] of map) {
      seen.push(key, value);
      if (edits && key === 1) map.set(2, "new").set(9, "last").delete(3);
      if (edits && key === 9) map.clear();
    }
    return seen;
  }
  const make = () => new Map([[1, "a"], [2, "b"], [3, "c"]]);
  assertSettles(drain, (i) => Reflect.apply(drain, undefined, [make(), i & 1]));
  assertEqual(drain(make(), true), [1, "a", 2, "new", 9, "last"]);
});

test("an array that shrinks, or gains a hole, under its entries", () => {
  function walk(items, edit) {
    const seen = [];
    for (const [index, item] of items.entries()) seen.push(index, item, edit(items));
    return seen.join("");
  }
  const edits = [() => {}, (items) => void items.pop(), (items) => void delete items[1]];
  assertSettles(walk, (i) => Reflect.apply(walk, undefined, [[1, 2, 3], edits[i & 1]]));
  assertEqual(edits.map((edit) => walk([7, 8, 9], edit)), ["071829", "0718", "07129"]);
});

test("a replaced `next` of maps' iterators", () => {
  function sum(map) { let total = 0; for (const [key, value] of map) total += key + value; return total; }
  const prototype = Object.getPrototypeOf(new Map().keys());
  assertEqual(afterCompiling(sum, new Map([[1, 2]]), () => replace(prototype, "next", once([10, 20]))), 30);
});

test("a replaced `entries`, and a replaced Symbol.iterator of iterators", () => {
  function sum(items) { let total = 0; for (const [index, item] of items.entries()) total += index + item; return total; }
  assertEqual(afterCompiling(sum, [5], () => replace(Array.prototype, "entries", () => [[1, 2]])), 3);
  const iterate = () => ({ next: once([3, 4]) });
  assertEqual(afterCompiling(sum, [5], () => replace(Iterator.prototype, Symbol.iterator, iterate)), 7);
});

test("an iterator that escapes in the middle of a loop goes on from there", () => {
  function firstTwo(items, wantsRest) {
    const keys = items.keys();
    for (const index of keys) if (index === 1) break;
    return wantsRest ? [...keys] : null;
  }
  compile(firstTwo, [5, 6, 7, 8], false);
  assertEqual(firstTwo([5, 6, 7, 8], true), [2, 3]);
});

test("a boolean that is made a number, and then something else", () => {
  function count(flag) { return +flag; }
  assertLacks(compile(count, true).all, /CallHelper/);
  assertEqual([count(false), count(true), count("7"), count(undefined), count(null)], [0, 1, 7, NaN, 0]);
});

test("the pairs of another realm's map are that realm's arrays", () => {
  function first(map) { for (const pair of map) return pair; }
  const other = $262.createRealm().global;
  const map = new other.Map([[1, 2]]);
  assert(first(map) instanceof other.Array && [...map][0] instanceof other.Array);
  compile(first, new Map([[1, 2]]));
  assert(other.eval("(first, map) => first(map)")(first, map) instanceof other.Array);
});

test("a pattern that skips an item allocates no iterator, and reads no other iterator's value", () => {
  function second([, value]) { return value; }
  assertLacks(compile(second, [1, 2]).all, /Call|Allocate/);
  let reads = 0;
  const next = () => ({ done: false, get value() { return ++reads; } });
  assertEqual(second({ [Symbol.iterator]: () => ({ next }) }), 1);
  assertEqual([second([1]), second([]), second("ab")], [undefined, undefined, "b"]);
});

test("a pattern that has skipped with several built-in iterators reads no other's value", () => {
  function second(items) { const [, value] = items; return value; }
  const withNext = (iterator, next = iterator.next) => Object.assign(iterator, { next });
  let reads = 0;
  const next = () => ({ done: false, get value() { return ++reads; } });
  withNext([].values(), next);
  assertSettles(second, (i) => Reflect.apply(second, null, [withNext((i & 1 ? [1, 2] : new Set([1, 2])).values())]));
  assertEqual([second(withNext([].values(), next)), reads], [1, 1]);
});
