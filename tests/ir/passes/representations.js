optimizes("a sum of doubles stays unboxed around a loop", {
  code(sum, count) { for (let i = 0; i < count; i++) sum = sum * 0.5 + 1; return sum; },
  twin(sum, count) { for (let i = 0; i < count; i++) sum = i & 1 ? null : sum * 0.5 + 1; return sum; },
  warm: () => [0.5, 3],
  lacks: "BoxFloat64", inLoops: true,
  check(code, twin) { assertEqual([code(4, 1), code("4", 1), code("kept", 0), twin(4, 2)], [3, 3, "kept", null]); },
});

optimizes("a flag stays a boolean around a loop", {
  code(count) { let flag = false; while (count-- > 0) flag = !flag; return flag; },
  twin(count) { let flag = null; while (count-- > 0) flag = !flag; return flag; },
  warm: () => [3],
  has: /Phi.*boolean/,
  check(code, twin) { assertEqual([code(1), code(2), twin(0), twin(1)], [true, false, null, true]); },
});
