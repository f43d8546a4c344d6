// A proxy hides an array from the fast paths, so each method can be checked against itself.

const samples = [[], [1], [3, , 1, undefined, "a", NaN, 2.5, , -0], [5, 4, 3, 2, 1, 0, 1, 2, 3]];
const calls = [
  ["push", 1], ["push", 1, 2, 3], ["pop"], ["shift"], ["unshift"], ["unshift", 7, 8],
  ["splice"], ["splice", 1], ["splice", 1, 2], ["splice", 1, 3, "x"], ["splice", -3, 2, "x"],
  ["splice", 2, 1, "x", "y", "z"], ["splice", 2, 1, "x"], ["reverse"], ["fill", 9, 1, -1],
  ["copyWithin", 0, 2], ["copyWithin", 2, 0, 4], ["slice", 1, -1], ["slice", 5, 2],
  ["concat", [1, , 2], 3, [[4]]], ["toReversed"], ["toSpliced", 1, 2, "x"], ["toSorted"], ["sort"],
  ["includes", undefined], ["includes", NaN], ["includes", 0], ["indexOf", undefined],
  ["indexOf", NaN], ["indexOf", "a"], ["indexOf", 1, -4], ["lastIndexOf", 2],
  ["lastIndexOf", 3, undefined], ["lastIndexOf", 1, -20], ["join", "--"], ["at", -1], ["flat"],
];

const describe = (value) => (Array.isArray(value) ? [value.length, Object.entries(value)] : value);

for (const [name, ...args] of calls) {
  test(`${name}(${args})`, () => {
    for (const sample of samples) {
      const plain = sample.slice();
      const hidden = new Proxy(sample.slice(), {});
      assertEqual(describe(plain[name](...args)), describe(hidden[name](...args)));
      assertEqual(describe(plain), describe(hidden));
    }
  });
}
