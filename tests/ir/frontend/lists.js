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

optimizes("a list of the length seen so far is passed by its items", {
  code: (both) => pair(...both),
  twin: (both) => pair(...both),
  warm: () => [[1, 2]], warmTwin: () => [Array(20).fill(1)],
  lacks: "Call",
  check(code, twin) { assertEqual([code([3, 4]), code([5]), twin([6, 7])], [[3, 4], [5, undefined], [6, 7]]); },
});

{
  const add = (a, b) => a + b;
  optimizes("a function that is bound and called at once is not made", {
    code: (a) => add.bind(null, a)(2),
    twin: (a) => add.bind(null, a),
    warm: () => [1],
    lacks: /Allocate|Call/,
    check(code, twin) { assertEqual([code(3), code("a"), twin(4)(2)], [5, "a2", 6]); },
  });
}
