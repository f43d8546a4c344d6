hunchInternals.defineSamples();
optimizes("a typed function of the host is called with unboxed arguments", {
  code: (a) => host.mix(a, 4),
  twin: (a) => host.count(a, 4),
  warm: () => [1],
  has: "host function",
  check(code, twin) {
    assertEqual([code(8), twin(8)], [10, 2]);
    assertThrows(TypeError, () => code("8"));
  },
});
