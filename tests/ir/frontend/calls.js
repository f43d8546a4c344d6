{
  const callees = [() => 1, () => 2];
  optimizes("a target that never varies is guarded, and then known", {
    code: (callee) => callee(),
    twin: (turns) => turns[(turns.next ^= 1)](),
    warm: () => [callees[0]], warmTwin: () => [Object.assign([...callees], { next: 0 })],
    lacks: /Call\[/,
    check(code) {
      assertEqual(code(callees[1]), 2);
      assertThrows(TypeError, () => code(1), "callee is not a function");
    },
  });
}

{
  const add = (a, b) => a + b;
  const addOne = add.bind(null, 1);
  const addBoth = addOne.bind(null, 2);
  optimizes("a bound function is looked through", {
    code: (b) => addOne(b),
    twin: (b) => addBoth(b),
    warm: () => [1],
    lacks: /Call\[/,
    check(code, twin) { assertEqual([code("a"), twin()], ["1a", 3]); },
  });
}

{
  function Point(x) { this.x = x; }
  optimizes("`new` of a known constructor allocates in place", {
    code: (x) => new Point(x),
    twin: (x, Class) => new Class(x),
    warm: () => [1], warmTwin: () => [1, new Proxy(Point, {})],
    has: "Allocate",
    check(code) {
      Point.prototype = { kind: "new" };
      assertEqual(code(1).kind, "new");
    },
  });
}
