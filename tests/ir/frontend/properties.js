optimizes("a field of one shape is a guard and a load", {
  code: (point) => point.y,
  twin: (point) => point.y,
  warm: () => [{ x: 1, y: 2 }], warmTwin: () => [new Proxy({}, {})],
  lacks: "CallHelper",
  check(code, twin) { assertEqual([code({ y: 5 }), code("a"), twin({ y: 6 })], [5, undefined, 6]); },
});

{
  class Box { get size() { return 4; } }
  optimizes("an inherited getter is inlined", {
    code: (box) => box.size,
    twin: (box) => box.size,
    warm: () => [new Box()], warmTwin: () => [{ get size() { return 4; } }],
    lacks: "Call",
    check(code, twin) {
      Object.defineProperty(Box.prototype, "size", { value: 5 });
      assertEqual([code(new Box()), twin({ set size(value) {} })], [5, undefined]);
    },
  });
}

optimizes("a new key is a store and a new shape", {
  code(object) { object.added = 1; delete object.added; },
  twin(object) { object.added = 1; delete object.added; },
  warm: () => [{ x: 1 }], warmTwin: () => [Object.freeze({ x: 1 })],
  has: "SetShape",
  check(code) {
    let seen;
    Object.defineProperty(Object.prototype, "added", { set(value) { seen = value; }, configurable: true });
    code({ x: 1 });
    assertEqual(seen, 1);
  },
});

{
  class Base {}
  const heir = new Base();
  const { prototype } = Base;
  optimizes("a prototype's method is replaced by a closure of the same code without a check", {
    code(value) { prototype.own = () => value; },
    twin(value) { prototype.other = value; },
    warm: () => [1],
    lacks: /Guard|CallHelper/,
    check(code) { assertEqual([code(2), heir.own()], [undefined, 2]); },
  });
}
