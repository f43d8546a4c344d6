optimizes("what is left of a branch that was folded is one block", {
  code(a) { const box = { flag: true }; return box.flag ? a + 1 : 0; },
  twin(a) { const box = { flag: a > 0 }; return box.flag ? a + 1 : 0; },
  warm: () => [1],
  lacks: "->",
  check(code, twin) { assertEqual([code(-5), twin(-5)], [-4, 0]); },
});
