optimizes("a flag that each path has settled is not tested", {
  code(a, b) { let isSet = false; if (a > 1) isSet = true; if (isSet) return b + 1; return b; },
  twin(a, b) { let isSet = b > 2; if (a > 1) isSet = b > 3; if (isSet) return b + 1; return b; },
  warm: () => [2, 5],
  lacks: "Phi",
  check(code, twin) { assertEqual([code(2, 1), code(0, 1), twin(2, 4), twin(0, 1)], [2, 1, 5, 1]); },
});
