optimizes("iterating over an array makes no iterator", {
  code(items) { for (const item of items) return item; },
  twin(items) { for (const item of items) return item; },
  warm: () => [[1, 2]], warmTwin: () => [new Set([1])],
  lacks: "CallHelper",
  check(code, twin) { assertEqual([code([]), code(new Array(1)), code("ab"), twin([4])], [undefined, undefined, "a", 4]); },
});
