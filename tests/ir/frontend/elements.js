optimizes("a dense element is loaded in place", {
  code: (array, i) => array[i],
  twin: (array, i) => array[i],
  warm: () => [[1, 2], 1], warmTwin: () => [new Proxy([], {}), 1],
  lacks: "CallHelper",
  check(code, twin) { assertEqual([code([1], -1), code("ab", 1), code([7], "0"), twin([3], 0)], [undefined, "b", 7, 3]); },
});

optimizes("a read past the end needs no exit once it has happened", {
  code: (array, i) => array[i],
  twin: (array, i) => array[i],
  warm: () => [[1, 2], 2], warmTwin: () => [[1, 2], 1],
  has: "<undefined>",
  check(code) { assertEqual(code(Object.setPrototypeOf([1], [0, 0, "inherited"]), 2), "inherited"); },
});

optimizes("a store to an element that is there cannot grow the array", {
  code(array, i) { array[i] = 1; },
  twin(array, i) { array[i] = 1; array.length = i; },
  warm: () => [[0, 0], 1],
  lacks: "add_dense_element",
  check(code) {
    const arrays = [Object.freeze([0]), []];
    for (const array of arrays) code(array, 0);
    assertEqual(arrays, [[0], [1]]);
  },
});

optimizes("a computed key that never varies is a named access", {
  code: (object, key) => object[key],
  twin: (object, key) => object[key],
  warm: () => [{ x: 1 }, "x"], warmTwin: () => [{ x: 1 }, ["x"]],
  has: "a new property key",
  check(code) { assertEqual(code({ x: 1, y: 2 }, "y"), 2); },
});
