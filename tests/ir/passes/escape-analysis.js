optimizes("an object that does not escape is not made", {
  code(a, out) { const pair = { a, b: a + 1 }; out.last = pair.b; return pair.a; },
  twin(a, out) { const pair = { a, b: a + 1 }; out.last = pair; return pair.a; },
  warm: () => [1, { last: null }],
  lacks: "Allocate",
  check(code, twin) {
    const out = { last: null };
    assertEqual([code(0.5, out), out.last, twin(2, out), out.last], [0.5, 1.5, 2, { a: 2, b: 3 }]);
  },
});

optimizes("a field that a loop changes becomes a phi", {
  code(count) { const box = { n: 0 }; while (count-- > 0) box.n += 2; return box.n; },
  twin(count) { const box = { n: 0 }; while (count-- > 0) box.n += 2; return box; },
  warm: () => [3],
  lacks: "Store",
  check(code, twin) { assertEqual([code(4), code(1.5), twin(4)], [8, 4, { n: 8 }]); },
});
