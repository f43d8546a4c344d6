// flags: --stress=types
optimizes("a range that dropped a check is tested", {
  code: (a) => (a & 255) + 1,
  twin: (a) => a + 1,
  warm: () => [1],
  has: /Int32Compare\[<=\] v\d+ 255/,
  check(code, twin) { assertEqual([code(-1), twin(-1)], [256, 0]); },
});

optimizes("a load that was left out is made and compared", {
  code(box, value) { box.x = value; return box.x; },
  twin(box, value) { box.x = value; return value; },
  warm: () => [{ x: 0 }, 1],
  has: "Load",
  check(code, twin) { assertEqual([code({ x: 0 }, "a"), twin({ x: 0 }, "b")], ["a", "b"]); },
});
