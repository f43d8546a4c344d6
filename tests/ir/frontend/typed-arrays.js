const table = new Int16Array(16).fill(-2);
optimizes("a constant typed array has a constant address and length", {
  code: (i) => table[i & 15],
  twin: (i, array) => array[i & 15],
  warm: () => [1, table],
  lacks: /Load\[word/,
  check(code, twin) {
    assertEqual([code(17), twin(17, table)], [-2, -2]);
    table.buffer.transfer();
    assertEqual([code(17), twin(17, table)], [undefined, undefined]);
  },
});

optimizes("an int32 is clamped without doubles", {
  code(array, value) { array[0] = value; return array[0]; },
  twin(array, value) { array[0] = value; return array[0]; },
  warm: () => [new Uint8ClampedArray(1), 1], warmTwin: () => [new Uint8ClampedArray(1), 0.5],
  lacks: "Float64",
  check(code, twin) {
    const bytes = new Uint8ClampedArray(1);
    assertEqual([code(bytes, 300), code(bytes, -1), twin(bytes, 2.5), twin(bytes, NaN)], [255, 0, 2, 0]);
  },
});
