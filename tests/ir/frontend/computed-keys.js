const table = { a: 1, b: 2, c: 3 };
const dictionary = { gone: 0, a: 1, b: 2, c: 3 };
delete dictionary.gone;
optimizes("keys that vary are looked up in the shared cache", {
  code(object, keys) { let sum = 0; for (let i = 0; i < 2; i++) sum += object[keys[i]]; return sum; },
  twin(object, keys) { let sum = 0; for (let i = 0; i < 2; i++) sum += object[keys[i]]; return sum; },
  warm: () => [table, ["a", "b"]],
  warmTwin: () => [dictionary, ["a", "b"]],
  has: "ShapeOf",
  check(code, twin) { assertEqual([code(table, ["c", "a"]), twin(dictionary, ["c", "d"])], [4, NaN]); },
});

optimizes("an own key of a known shape needs no test", {
  code: (n) => Object.hasOwn({ n }, "n"),
  twin: (n, key) => Object.hasOwn({ n }, key),
  warm: () => [1, "n"],
  lacks: "Call",
  check(code, twin) { assertEqual([code(2), twin(2, "m")], [true, false]); },
});

optimizes("the key of a loop reads its slot by its index", {
  code(object) { let last; for (const key in object) last = object[key]; return last; },
  twin(object, keys) { let last; for (const key of keys) last = object[key]; return last; },
  warm: () => [table, ["a", "b"]],
  has: "Int32Subtract",
  check(code, twin) { assertEqual([code({ a: 1, z: 5 }), code(dictionary), twin(table, ["b"])], [5, 3, 2]); },
});
