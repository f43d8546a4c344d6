optimizes("an object that gains two keys in a row takes only its last shape", {
  code(a, b) { const made = {}; made.first = a; made.second = b; return made; },
  twin(a, b) { const made = {}; made.first = a; made.second = b + 1; return made; },
  warm: () => [1, 2],
  lacks: /SetShape[^]*SetShape/,
  check(code, twin) { assertEqual([code(1, 2), twin(1, "b")], [{ first: 1, second: 2 }, { first: 1, second: "b1" }]); },
});
