optimizes("a result that nothing uses is not computed", {
  code(x) { void Math.sqrt(x * 1.5); return x; },
  twin(x) { return Math.sqrt(x * 1.5); },
  warm: () => [0.5],
  lacks: "Float64SquareRoot",
  check(code, twin) {
    assertEqual([code(6), twin(6)], [6, 3]);
    assertThrows(TypeError, () => code(1n));
  },
});
