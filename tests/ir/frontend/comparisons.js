optimizes("objects are equal by identity", {
  code: (a, b) => a === b,
  twin: (a, b) => a === b,
  warm: () => [{}, {}], warmTwin: () => [{}, 0.5],
  lacks: "StrictEqual",
  check(code, twin) { assertEqual([code(NaN, NaN), code("ab", "a".concat("b")), twin(0, -0)], [false, true, true]); },
});

optimizes("numbers are ordered in place", {
  code: (a, b) => a >= b,
  twin: (a, b) => a >= b,
  warm: () => [0.5, 1], warmTwin: () => [[], 1],
  lacks: "CallHelper",
  check(code, twin) { assertEqual([code(NaN, 1), code("b", "a"), twin([2], 1)], [false, true, true]); },
});

optimizes("a `typeof` that is compared later makes no string", {
  code(a) { const name = typeof a; return name === "number"; },
  twin(a, wanted) { const name = typeof a; return name === wanted; },
  warm: () => [1, "number"],
  lacks: "type_of",
  check(code, twin) { assertEqual([code(NaN), code("1"), twin(null, "object")], [true, false, true]); },
});

optimizes("the truth of an object or null is a test of its tag", {
  code: (a) => !a,
  twin: (a) => !a,
  warm: () => [{}], warmTwin: () => [""],
  lacks: "Truthy",
  check(code, twin) { assertEqual([code(null), code(0), code("a"), twin(0n)], [true, true, false, true]); },
});

optimizes("the truth of what has been a number is a comparison", {
  code: (a) => !a,
  twin: (a) => !a,
  warm: () => [1.5], warmTwin: () => ["a"],
  lacks: "Truthy",
  check(code) { assertEqual([0, -0, NaN, 2, -0.5, "", "a"].map(code), [true, true, true, false, false, true, false]); },
});
