optimizes("operands that were int32s are added as such", {
  code: (a, b) => a + b,
  twin: (a, b) => a + b,
  warm: () => [1, 2], warmTwin: () => [1, 0.5],
  has: "Int32AddChecked",
  check(code, twin) { assertEqual([code(2 ** 31 - 1, 1), code("a", 1), twin(null, 1)], [2 ** 31, "a1", 1]); },
});

optimizes("negating an int32 watches for -0", {
  code: (a) => -a,
  twin: (a) => -a,
  warm: () => [1], warmTwin: () => [0.5],
  has: /Int32MultiplyChecked v\d+ -1/,
  check(code, twin) { assertEqual([code(0), code(-(2 ** 31)), twin(0)], [-0, 2 ** 31, -0]); },
});

optimizes("an unsigned shift gives an int32 until it has given more", {
  code: (a) => a >>> 0,
  twin: (a) => a >>> 0,
  warm: () => [1], warmTwin: () => [-1],
  lacks: "Uint32ToFloat64",
  check(code, twin) { assertEqual([code(-1), twin(1)], [2 ** 32 - 1, 1]); },
});

optimizes("strings are joined without running script", {
  code: (a, b) => a + b,
  twin: (a, b) => a + b,
  warm: () => ["a", "b"], warmTwin: () => ["a", {}],
  has: "concatenate",
  check(code, twin) { assertEqual([code("a", [1]), twin(1, 2)], ["a1", 3]); },
});
