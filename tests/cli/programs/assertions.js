const assert = require("node:assert");

function outcome(action) {
  try {
    action();
    return "passes";
  } catch (error) {
    return `${error.name} ${error.code} ${error.operator}`;
  }
}

const loop = () => {
  const list = [];
  list.push(list);
  return list;
};
const pairs = [
  [{ a: 1 }, { a: "1" }],
  [[0, NaN], [-0, NaN]],
  [[, 1], [undefined, 1]],
  [new Map([[{}, 1], [2, [3]]]), new Map([[2, [3]], [{}, 1]])],
  [new Set([[1]]), new Set([[2]])],
  [new Date(0), new Date(1)],
  [Object.create(null), {}],
  [new Error("a"), new Error("b")],
  [Uint8Array.of(1), Uint8Array.of(1)],
  [loop(), loop()],
];
for (const [a, b] of pairs) {
  console.log(outcome(() => assert.deepEqual(a, b)), "|", outcome(() => assert.strict.deepEqual(a, b)));
}

const fails = () => {
  throw Object.assign(new TypeError("bad input"), { code: 1 });
};
for (const expected of [TypeError, RangeError, /input/, { code: 1, message: /bad/ }, { code: 2 }, () => true]) {
  console.log(outcome(() => assert.throws(fails, expected)));
}
console.log(outcome(() => assert(0)), outcome(() => assert.throws(() => {})), outcome(() => assert.match("a", /b/)));
for (const action of [() => assert.strictEqual(1, 2), () => assert.equal(1, 2, "mine")]) {
  try {
    action();
  } catch ({ message, actual, expected, generatedMessage }) {
    console.log({ message, actual, expected, generatedMessage });
  }
}
assert.rejects(Promise.resolve()).catch((error) => console.log(error.message));
