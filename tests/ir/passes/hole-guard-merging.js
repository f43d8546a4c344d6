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
