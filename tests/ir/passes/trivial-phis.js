optimizes("a variable that a loop assigns its own value has no phi", {
  code(kept, count) { while (count-- > 0) { const copy = kept; kept = copy; } return kept; },
  twin(kept, count) { while (count-- > 0) kept = null; return kept; },
  warm: () => ["a", 2],
  lacks: /Phi.*Value/,
  check(code, twin) { assertEqual([code("b", 3), twin("b", 3), twin("b", 0)], ["b", null, "b"]); },
});
