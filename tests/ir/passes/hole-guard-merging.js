optimizes("the guard of an element's type stands in for that against the hole", {
  code: (array) => array[0] + 1,
  twin: (array) => array[0],
  warm: () => [[1]],
  lacks: "<hole>",
  check(code, twin) { assertEqual([code(new Array(1)), twin(new Array(1))], [NaN, undefined]); },
});

{
  class Base { constructor() { this.id = 1; } }
  class Item extends Base { constructor(turns) { if (turns.next++ !== 5) super(); this.size = 2; } }
  optimizes("a guard against the hole stays if a test was simplified on its word", {
    code: (turns) => new Item(turns),
    twin: (array) => array[0].id,
    warm: () => [{ next: 6 }], warmTwin: () => [[new Base()]],
    has: /Guard\[not; a missing element/,
    check(code) { assertThrows(ReferenceError, () => code({ next: 5 })); },
  });
}

optimizes("the checks between the two guards go back with the second", {
  code: (a, b, i) => a[i] + b[++i] * b[++i],
  twin: (a, b, i) => (b[0] = a[i], b),
  warm: () => [[1.5], [0, 2.5, 3.5], 0],
  lacks: "<hole>",
  check(code) {
    const inherits = Object.setPrototypeOf(new Array(1), [10]);
    assertEqual([code(inherits, [0, 2, 3], 0), code(new Array(1), [0, 2], 0), code([1], [0, , 3], 0)], [16, NaN, NaN]);
  },
});

optimizes("the guards of several elements stand in together", {
  code: (a, b) => a[0] * b[0],
  twin: (a, b) => (b.length = a[0], b),
  warm: () => [[1], [2]],
  lacks: "<hole>",
  check(code) { assertEqual([code([2], new Array(1)), code(new Array(1), [2]), code([2], [3])], [NaN, NaN, 6]); },
});
