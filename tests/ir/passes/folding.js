optimizes("a quotient that is compared with itself keeps its check", {
  code(a, b) { const box = { q: a / b }; return box.q !== box.q ? -1 : box.q & 255; },
  twin(a, b) { const box = { q: a / b }; return box.q & 255; },
  warm: () => [4, 2],
  has: "Int32DivideChecked",
  check(code, twin) { assertEqual([code(0, 0), twin(0, 0), twin(7, 2)], [-1, 0, 3]); },
});

optimizes("a quotient that is rounded keeps its check", {
  code: (a, b) => Math.floor(a / b) | 0,
  twin: (a, b) => (a / b) | 0,
  warm: () => [4, 2],
  has: "Int32DivideChecked",
  check(code, twin) { assertEqual([code(-1, 2), twin(-1, 2)], [-1, 0]); },
});

optimizes("dividing by a power of two is multiplying", {
  code: (x) => x / 4,
  twin: (x) => x / 3,
  warm: () => [0.5],
  lacks: "Float64Divide",
  check(code, twin) { assertEqual([code(5e-324), code(-0), twin(1)], [0, -0, 1 / 3]); },
});

optimizes("a double is not multiplied by one", {
  code: (a) => a * 1 + 0.5,
  twin: (a) => a * 3 + 0.5,
  warm: () => [1.5],
  lacks: "Float64Multiply",
  check(code) { assertEqual([code(2.25), code(NaN), code("2")], [2.75, NaN, 2.5]); },
});
