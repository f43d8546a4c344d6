optimizes("converting a number to a number is a guard", {
  code: (a) => +a,
  twin: (a) => +a,
  warm: () => [0.5], warmTwin: () => ["1"],
  lacks: "CallHelper",
  check(code, twin) { assertEqual([code("2"), code(null), twin(true)], [2, 0, 1]); },
});

optimizes("a sloppy `this` that was always an object needs no wrapper", {
  code(object) { return object.self(); },
  twin(text) { return text.self(); },
  warm: () => [{ self() { return this; } }],
  warmTwin() { String.prototype.self = function () { return this; }; return ["a"]; },
  lacks: "to_this",
  check(code, twin) { assertEqual([typeof code("a"), typeof twin("a")], ["object", "object"]); },
});

optimizes("a boolean in a product becomes a number without a call of script", {
  code: (a, b) => a * b,
  twin: (a, b) => a * b,
  warm: () => [true, 2], warmTwin: () => ["1", 2],
  has: "Float64Multiply",
  check(code, twin) { assertEqual([code(undefined, 2), code(null, 2), twin("3", 2)], [NaN, 0, 6]); },
});
