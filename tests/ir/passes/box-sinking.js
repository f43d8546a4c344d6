optimizes("a value is boxed on the path that needs the box", {
  code(a, out) { const sum = a + 1; out.x = sum > 5 ? sum : null; },
  twin(a, out) { const sum = a + 1; out.x = sum; return sum > 5; },
  warm: () => [7, { x: 0 }],
  has: /Branch[^]*BoxInt32/,
  check(code, twin) {
    const out = { x: 0 };
    assertEqual([code(1, out), out.x, twin(1, out), out.x], [undefined, null, false, 2]);
  },
});
