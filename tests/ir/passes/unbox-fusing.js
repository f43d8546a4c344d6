optimizes("a guard that a value is a number is one with its unboxing", {
  code: (a) => a * 0.5,
  twin: (a) => (typeof a === "number" ? a * 0.5 : 0),
  warm: () => [1.5],
  has: "UnboxFloat64Checked",
  check(code) {
    const numbers = [3, -(2 ** 31), -1, 0, -0, NaN, Infinity, -Infinity, Number.MIN_VALUE, -Number.MAX_VALUE];
    assertEqual(numbers.map((each) => Reflect.apply(code, undefined, [each])), numbers.map((each) => each / 2));
    assertEqual([code(null), code("3"), code({ valueOf: () => 5 }), code(true)], [0, 1.5, 2.5, 0.5]);
  },
});
