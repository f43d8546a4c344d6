const rope = (text) => text.slice(0, 20) + text.slice(20);
const long = "the quick brown fox jumps over the lazy dog";
const half = 0.5;

// The values of a group are strictly equal to each other, and to no others.
const falsy = [[undefined], [null], [false], [0, -0, half - half], ["", long.slice(1, 1)], [0n]];
const truthy = [
  [true],
  [1, half + half],
  [-1],
  [half],
  ["a", long[36]],
  ["b"],
  [long, rope(long)],
  [long.toUpperCase()],
  [1n << 70n, 2n ** 70n],
  [Symbol()],
  [{}],
  [() => {}],
];

test("truthiness of every type at one site", () => {
  const isTruthy = (value) => (value ? 1 : 0);
  const negated = (value) => !value;
  for (let round = 0; round < 4; round++) {
    for (const value of [NaN, ...falsy.flat()]) assert(isTruthy(value) === 0 && negated(value));
    for (const value of truthy.flat()) assert(isTruthy(value) === 1 && !negated(value));
  }
});

test("strict equality of every pair of types at one site", () => {
  const same = (a, b) => a === b;
  const groups = [...falsy, ...truthy];
  for (const first of groups) {
    for (const second of groups) {
      for (const a of first) for (const b of second) assertEqual(same(a, b), first === second);
    }
    assert(!same(NaN, first[0]) && !same(first[0], NaN) && !same(NaN, NaN));
  }
});
