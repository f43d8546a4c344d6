optimizes("an array literal of constants that is only read is not made", {
  code: (index) => [31, 28, 31, 30][index & 3],
  twin: (index) => [31, 28, 31, index][index & 3],
  warm: () => [1],
  lacks: /Allocate/,
  check(code, twin) { assertEqual([code(3), twin(7)], [30, 7]); },
});
