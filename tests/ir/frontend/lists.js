const pair = (a, b) => [a, b];
optimizes("spreading an array that was made here passes its items", {
  code(a) { const both = [a, 2]; return pair(...both); },
  twin(a, both) { return pair(...both); },
  warm: () => [1, [1, 2]], warmTwin: () => [1, Array(20).fill(1)],
  lacks: "Call",
  check(code, twin) { assertEqual([code("a"), twin(0, new Set([3, 4]))], [["a", 2], [3, 4]]); },
});

optimizes("so does `apply`", {
  code: (a) => pair.apply(null, [a, 2]),
  twin: (a, both) => pair.apply(null, both),
  warm: () => [1, [1, 2]], warmTwin: () => [1, Array(20).fill(1)],
  lacks: "Call",
  check(code, twin) { assertEqual([code(0.5), twin(0, { length: 2, 0: 1, 1: 5 })], [[0.5, 2], [1, 5]]); },
});
