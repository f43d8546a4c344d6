const small = (a) => a + 1;
const large = (0, eval)(`(function large(a) { ${"a = a * 3 ^ 5; ".repeat(80)} return a; })`);
optimizes("a small function is inlined, and a large one called directly", {
  code: (a) => small(a),
  twin: (a) => large(a),
  warm: () => [1],
  lacks: /Call\[direct/,
  check(code, twin) { assertEqual([code("a"), twin(2)], ["a1", large(2)]); },
});
