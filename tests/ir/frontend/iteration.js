optimizes("iterating over an array makes no iterator", {
  code(items) { for (const item of items) return item; },
  twin(items) { for (const item of items) return item; },
  warm: () => [[1, 2]], warmTwin: () => ["ab"],
  lacks: "CallHelper",
  check(code, twin) { assertEqual([code([]), code(new Array(1)), code("ab"), twin([4])], [undefined, undefined, "a", 4]); },
});

optimizes("the entries of an array make no iterator and no pairs", {
  code(items) { for (const [index, item] of items.entries()) return index + item; },
  twin(items) { for (const pair of items.entries()) return pair; },
  warm: () => [[1, 2]],
  lacks: /Allocate|Call/,
  check(code, twin) { assertEqual([code([]), code(new Array(1)), code(new Int8Array([3])), twin([4])], [undefined, NaN, 3, [0, 4]]); },
});

optimizes("the entries of a map make no pairs", {
  code(map) { for (const [key, value] of map) return key + value; },
  twin(map) { for (const pair of map) return pair; },
  warm: () => [new Map([[1, 2]])],
  lacks: /Allocate|iterator_step/,
  check(code, twin) { assertEqual([code(new Map()), code(new Set([[2, 3]])), code([[4, 5]]), twin(new Map([[6, 7]]))], [undefined, 5, 9, [6, 7]]); },
});

optimizes("the iterator of a string is stepped without script", {
  code(items) { for (const item of items) return item; },
  twin(items) { for (const item of items) return item; },
  warm: () => ["a"], warmTwin: () => [new Int8Array(1)],
  has: "advance_iterator",
  check(code, twin) { assertEqual([code("ab"), code(new Map([[1, 2]])), code([3]), twin(new Set([4]))], ["a", [1, 2], 3, 4]); },
});

optimizes("a map is stepped in the graph", {
  code(items) { for (const item of items.values()) return item; },
  twin(items) { for (const item of items) return item; },
  warm: () => [new Map([[1, 2]])], warmTwin: () => ["ab"],
  has: "next_collection_key",
  check(code, twin) { assertEqual([code(new Map([[3, 4]])), code(new Map()), twin("c")], [4, undefined, "c"]); },
});

optimizes("a loop over a typed array makes no iterator", {
  code(items) { for (const item of items) return item; },
  twin(items) { for (const item of items) return item; },
  warm: () => [Int8Array.of(1)], warmTwin: () => [BigInt64Array.of(1n)],
  lacks: /Allocate|Call/,
  check(code, twin) { assertEqual([code(Int8Array.of(-2)), code(Uint8Array.of(-2)), twin([3])], [-2, 254, 3]); },
});
