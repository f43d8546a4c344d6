// Assertions that could never fail are errors, and failures show what differs.
const assert = require("assert");
const { isDeepStrictEqual } = require("util");

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

const failing = () => {
  throw new Error("boom");
};
show("one argument", () => assert.notStrictEqual(false));
show("no arguments", () => assert.deepStrictEqual());
show("empty expectation", () => assert.throws(failing, {}));
show("message as expectation", () => assert.throws(failing, "boom"));
show("pattern as text", () => assert.doesNotMatch("a", "b"));

const twelve = Array.from({ length: 12 }, (_, i) => i);
for (const check of [
  () => assert.deepStrictEqual({ a: 1, b: twelve, c: 2 }, { a: 2, b: twelve, c: 3 }),
  () => assert.strictEqual("hello world", "hello there"),
  () => assert.strictEqual({}, {}),
  () => [assert.ok(twelve.includes(")")), 1],
  () => assert.strictEqual(1, 2, "%s apples", 3),
  () => assert.equal(1, 2, (a, b) => `${a} is not ${b}`),
  () => assert.throws(failing, { message: "bang" }),
  () => assert.throws(failing, TypeError),
]) {
  assert.throws(check, (error) => !console.log(error.message));
}

function cycle(last) {
  const first = { next: { last } };
  first.next.first = first;
  return first;
}
const sparse = (value) => Object.assign(new Array(1e9), { 5e8: value });
for (const [name, a, b] of [
  ["holes", [, 1], [undefined, 1]],
  ["sparse", sparse(1), sparse(1)],
  ["sparse, different", sparse(1), sparse(2)],
  ["named on an array", Object.assign([1], { x: 1 }), [1]],
  ["named on bytes", Buffer.alloc(1), Object.assign(Buffer.alloc(1), { x: 1 })],
  ["zeros", Float32Array.of(-0), Float32Array.of(0)],
  ["classes", Buffer.of(1), Uint8Array.of(1)],
  ["URLs", new URL("a:b"), new URL("a:c")],
  ["cycles", cycle(1), cycle(1)],
  ["cycles, different", cycle(1), cycle(2)],
  ["sets", new Set([[1], [2], [3], [1]]), new Set([[2], [1], [1], [3]])],
  ["sets, different", new Set([[1], [2], [2]]), new Set([[2], [1], [1]])],
  ["maps", new Map([[1, 2]]), new Map([["1", "2"]])],
  ["causes", new Error("a", { cause: 1 }), new Error("a")],
  ["more keys", { a: [1, 2, 3], b: 1 }, { a: [1, 3] }],
  ["another order", [1, 2], [2, 1]],
  ["more entries", new Set([{ a: 1, b: 1 }, { a: 1 }, 3]), new Set([{ a: 1, b: 1 }, { a: 1 }])],
]) {
  const holds = (method) => {
    try {
      return assert[method](a, b) ?? true;
    } catch (error) {
      return error.code !== "ERR_ASSERTION" && error;
    }
  };
  const methods = ["deepStrictEqual", "deepEqual", "partialDeepStrictEqual"];
  console.log(name, ...methods.map(holds), isDeepStrictEqual(a, b, true));
}
show("skipPrototype", () =>
  new assert.Assert({ skipPrototype: true }).deepEqual(Object.create(null), {}),
);
