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

optimizes("a product that is added to an integer may be either zero", {
  code: (a, b, c) => a * b + c,
  twin: (a, b, c) => a * b - c,
  warm: () => [1, 2, 3],
  has: "-0 is 0",
  check(code, twin) { assertEqual([code(0, -1, 0), twin(0, -1, 0), code(0, -1, -0)], [0, -0, -0]); },
});

optimizes("of two products in a sum, one is checked for negative zero", {
  code: (a, b, c, d) => a * b + c * d,
  twin(a, b) { const product = a * b; return product + product; },
  warm: () => [1, 2, 3, 4],
  has: "-0 is 0",
  check(code, twin) {
    assertEqual([code(0, -1, 0, 1), code(0, 1, 0, -1), code(0, -1, -1, 0), twin(0, -1)], [0, 0, -0, -0]);
  },
});
