optimizes("a sum of bytes cannot overflow", {
  code: (a, b) => (a & 255) + (b & 255),
  twin: (a, b) => (a & 255) + b,
  warm: () => [1, 2],
  lacks: "Checked",
  check(code, twin) { assertEqual([code(-1, -1), twin(-1, 2 ** 31 - 1)], [510, 2 ** 31 + 254]); },
});

optimizes("an index below the length is within bounds", {
  code: (array, i) => (i >= 0 && i < array.length ? array[i] : 0),
  twin: (array, i) => (i >= 0 && i <= array.length ? array[i] : 0),
  warm: () => [[1, 2], 1],
  lacks: "out of bounds",
  check(code, twin) { assertEqual([code([5], 1), twin([5], 1)], [0, undefined]); },
});

optimizes("the remainder by a constant keeps the form that needs no division", {
  code: (a) => (a & 0xffff) % 7,
  twin: (a) => (a & 0xffff) % 8,
  warm: () => [10],
  has: "Int32Remainder ",
  check(code, twin) { assertEqual([code(-1), code(14), twin(-1)], [1, 0, 7]); },
});
