{
  class Counter { count = 1; }
  class Loose { count; }
  optimizes("a field that has only held int32s is not tested", {
    code: (counter) => counter.count | 1,
    twin: (counter) => counter.count | 1,
    warm: () => [new Counter()],
    warmTwin: () => [Object.assign(new Loose(), { count: 1 })],
    lacks: /HasTag\[int32/,
    check(code) { assertEqual(code(Object.assign(new Counter(), { count: "6" })), 7); },
  });
}

{
  class Point { x = 1; }
  class Line { from = new Point(); }
  optimizes("a field that has only held one shape gives that shape", {
    code: (line) => line.from.x,
    twin: (line) => line.from.x,
    warm: () => [new Line()],
    warmTwin: () => [{ from: new Point() }],
    lacks: /HasShape[^]*HasShape/,
    check(code) { assertEqual(code(Object.assign(new Line(), { from: { y: 1, x: 2 } })), 2); },
  });
}
