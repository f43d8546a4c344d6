optimizes("`Math.max` of int32s is a selection", {
  code: (a, b) => Math.max(a, b),
  twin: (a, b) => Math.max(a * 0.5, b),
  warm: () => [1, 2],
  has: "Select",
  check(code, twin) { assertEqual([code(-0, -1), code(NaN, 1), code("3", 1), twin(0, -0)], [-0, NaN, 3, 0]); },
});

optimizes("`Math.hypot` of two numbers calls the library", {
  code: (a) => Math.hypot(a, 4),
  twin: (a) => Math.hypot(a, 4, 12),
  warm: () => [3],
  has: "Math function",
  check(code, twin) { assertEqual([code(3), code("3"), twin(3)], [5, 5, 13]); },
});

optimizes("`charCodeAt` reads the string", {
  code: (text, i) => text.charCodeAt(i),
  twin: (text, i) => text.at(i),
  warm: () => ["abc", 1],
  has: "CharCodeAt",
  check(code) { assertEqual([code("aĀ", 1), code("a", 1), code("ab", 1.5)], [256, NaN, 98]); },
});

optimizes("`pop` shortens the elements", {
  code: (array) => array.pop(),
  twin: (array) => array.shift(),
  warm: () => [[]],
  lacks: /Call\[native/,
  check(code) {
    assertEqual([code([1, 2]), code(new Array(1))], [2, undefined]);
    assertThrows(TypeError, () => code(Object.freeze([1])));
  },
});

optimizes("`has` and `get` of one key share a search", {
  code: (map, a) => map.has(a) && map.get(a),
  twin: (map, a, b) => map.has(a) && map.get(b),
  warm: () => [new Map([[1, 2]]), 1, 1],
  lacks: /find_entry[^]*find_entry/,
  check(code, twin) { assertEqual([code(new Map([[0, 5]]), -0), twin(new Map([[1, 2]]), 1, 3)], [5, undefined]); },
});

optimizes("a data view is read in place, but not for a float of 16 bits", {
  code: (view) => view.getUint16(1),
  twin: (view) => view.getFloat16(0),
  warm: () => [new DataView(new ArrayBuffer(8))],
  has: "big-endian",
  check(code) {
    assertEqual(code(new DataView(Uint8Array.of(0, 1, 2).buffer)), 258);
    assertThrows(RangeError, () => code(new DataView(new ArrayBuffer(2))));
  },
});

optimizes("`Object.getPrototypeOf` reads the shape", {
  code: (value) => Object.getPrototypeOf(value),
  twin: (value) => Reflect.getPrototypeOf(value),
  warm: () => [{}],
  has: "ShapeOf",
  check(code) { assertEqual([code(Object.create(null)), code(1) === Number.prototype], [null, true]); },
});

{
  function own() { "use strict"; return this; }
  optimizes("`call` is the call that it makes", {
    code: (value) => own.call(value),
    twin: (value) => Reflect.apply(own, value, []),
    warm: () => [1],
    lacks: /Call\[/,
    check(code, twin) { assertEqual([code("a"), twin("a")], ["a", "a"]); },
  });
}

optimizes("`Number` of a number is that number", {
  code: (a) => Number(a + 1),
  twin: (a) => Number(a),
  warm: () => [1],
  lacks: "Call",
  check(code, twin) { assertEqual([code(2), code("2"), twin("3")], [3, 21, 3]); },
});
