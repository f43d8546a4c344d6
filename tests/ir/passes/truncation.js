optimizes("a sum whose low bits alone are used has no check", {
  code: (a, b) => (a + b) | 0,
  twin: (a, b) => a + b,
  warm: () => [1, 2],
  lacks: "Checked",
  check(code, twin) { assertEqual([code(2 ** 31 - 1, 1), twin(2 ** 31 - 1, 1)], [-(2 ** 31), 2 ** 31]); },
});

optimizes("a product needs no doubles, unless they would round", {
  code: (a) => (a * 33) | 0,
  twin: (a) => (a * a) | 0,
  warm: () => [0x7fffffff],
  lacks: "Float64",
  check(code, twin) { assertEqual([code(2 ** 31 - 1), twin(2 ** 31 - 1)], [2 ** 31 - 33, 0]); },
});
