optimizes("a field is loaded once, unless a store may have changed it", {
  code(a, b) { const before = a.x; b.y = 5; return a.x === before; },
  twin(a, b) { const before = a.x; b.x = 5; return a.x === before; },
  warm: () => [{ x: 1, y: 1 }, { x: 1, y: 1 }],
  has: /Return <true>/,
  check(code, twin) {
    const both = { x: 1, y: 1 };
    assertEqual([code(both, both), twin(both, both)], [true, false]);
  },
});

optimizes("a stored value is not loaded back, unless script has run", {
  code(box, run) { box.x = run; return box.x; },
  twin(box, run) { box.x = run; Reflect.apply(run, box, []); return box.x; },
  warm: () => [{ x: 1 }, () => {}],
  lacks: /Load\[tagged/,
  check(code, twin) {
    function overwrite() { this.x = "new"; }
    assertEqual([code({ x: 1 }, overwrite), twin({ x: 1 }, overwrite)], [overwrite, "new"]);
  },
});

optimizes("a test that a branch has settled is not made again", {
  code(a, b) { return a < b ? (a < b ? 1 : 2) : 3; },
  twin(a, b) { return a < b ? (b > 0 ? 1 : 2) : 3; },
  warm: () => [1, 2],
  lacks: /Compare[^]*Compare/,
  check(code, twin) { assertEqual([code(-2, -1), code(2, 1), twin(-2, -1)], [1, 3, 2]); },
});
