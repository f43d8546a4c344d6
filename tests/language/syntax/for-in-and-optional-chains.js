function keysOf(object, visit = () => {}) {
  const keys = [];
  for (const key in object) {
    keys.push(key);
    visit();
  }
  return keys;
}

test("for-in lists indexes, own names and then inherited ones", () => {
  const object = { __proto__: { inherited: 1, b: 1, hidden: 1 }, b: 1, 1: 1, a: 1, 0: 1 };
  Object.defineProperty(object, "hidden", { value: 1 });
  assertEqual(keysOf(object), ["0", "1", "b", "a", "inherited"]);
  assertEqual([keysOf(null), keysOf("ab")], [[], ["0", "1"]]);
});

test("for-in skips what is deleted before its turn", () => {
  const object = { a: 1, b: 1, c: 1 };
  assertEqual(keysOf(object, () => delete object.b), ["a", "c"]);
  const array = [1, 2, 3];
  assertEqual(keysOf(array, () => array.pop()), ["0", "1"]);
});

test("an optional link cuts off the rest of its chain", () => {
  const object = { self() { return this; } };
  const absent = null;
  assertEqual([absent?.a.b(null.missing), object.absent?.(), delete absent?.a], [undefined, undefined, true]);
  assertEqual([object?.self() === object, (object?.self)() === object], [true, true]);
  assertThrows(TypeError, () => (absent?.a).b);
});
