// Each call gets the next of the objects.
const inTurn = (objects) => [{ objects, next: 0 }];
const next = (turns) => turns.objects[(turns.next = (turns.next + 1) & 3)];
const four = (make) => [0, 1, 2, 3].map(make);
{
  class Shape { sides() { return 0; } area() { return 0; } }
  const shapes = four((n) => new (class extends Shape { area() { return 1; } })());
  optimizes("a method that nothing overrides is found by ancestry, whatever the shape", {
    code: (turns) => next(turns).sides,
    twin: (turns) => next(turns).area,
    warm: () => inTurn(shapes),
    has: "outside the class hierarchy",
    check(code) {
      const triangle = new (class extends Shape { sides() { return 3; } })();
      assertEqual(code(...inTurn(four(() => triangle)))(), 3);
    },
  });
}

optimizes("a field in the same slot of each shape is found by one test", {
  code: (turns) => next(turns).id,
  twin: (turns) => next(turns).id,
  warm: () => inTurn([{ id: 1, a: 1 }, { id: 1, b: 1 }, { id: 1, c: 1 }, { id: 1, d: 1 }]),
  warmTwin: () => inTurn([{ id: 1, a: 1 }, { b: 1, id: 1 }, { id: 1, c: 1 }, { d: 1, id: 1 }]),
  has: "ShapeOf",
  check(code) { assertEqual(code(...inTurn(four(() => ({ other: 1, id: 2 })))), 2); },
});

{
  const many = Array.from({ length: 32 }, (_, i) => Object.assign({ ["key" + i]: 0 }, i & 1 ? { pad: 0 } : {}, { id: i }));
  let turn = 0;
  optimizes("many shapes are asked through their method tables", {
    code: (objects) => objects[(turn = (turn + 1) & 31)].id,
    twin: (objects) => objects[0].id,
    warm: () => [many],
    has: "TableEntry",
    check(code) { assertEqual(code(new Array(32).fill({ get id() { return "got"; } })), "got"); },
  });
}
