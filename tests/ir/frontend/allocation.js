optimizes("a small literal is an allocation and stores", {
  code: (a) => [a, a],
  twin: (0, eval)(`(function twin(a) { return [${"a, ".repeat(31)}]; })`),
  warm: () => [1],
  has: "Allocate",
  check(code, twin) { assertEqual([code("a"), twin("a").length], [["a", "a"], 31]); },
});

{
  function count() { return arguments.length; }
  optimizes("the `arguments` of an inlined call is never made", {
    code: (a) => count(a, a, a),
    twin() { return arguments; },
    warm: () => [1],
    lacks: /Allocate|new_arguments/,
    check(code, twin) { assertEqual([code(1), [...twin(1, 2)]], [3, [1, 2]]); },
  });
}

optimizes("a closure that is only called has no scope", {
  code: (a) => ((b) => a + b)(1),
  twin: (a) => (b) => a + b,
  warm: () => [1],
  lacks: "Allocate",
  check(code, twin) { assertEqual([code("a"), twin("a")(2)], ["a1", "a2"]); },
});

optimizes("a regular expression literal is made in the graph", {
  code: () => /a/g,
  twin: () => new RegExp("a", "g"),
  warm: () => [],
  lacks: "Call",
  check(code, twin) { assert(code() !== code() && String(code()) === String(twin())); },
});

{
  const parent = { x: 1 };
  optimizes("so is an heir of a known prototype", {
    code: () => Object.create(parent),
    twin: (other) => Object.create(other),
    warm: () => [parent],
    lacks: "Call",
    check(code, twin) { assertEqual([code().x, twin({ x: 2 }).x], [1, 2]); },
  });
}
