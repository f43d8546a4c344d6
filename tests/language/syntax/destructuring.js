test("defaults, holes and rests", () => {
  const [a, , b = 3, c = 4, ...rest] = [1, 2, undefined, null, 5, 6];
  assertEqual([a, b, c, rest], [1, 3, null, [5, 6]]);
  const { x, 0: zero, ["y"]: [y] = [a], ...others } = { x: 1, 0: 2, z: 3 };
  assertEqual([x, zero, y, others], [1, 2, 1, { z: 3 }]);
});

test("a pattern may assign its own source", () => {
  let node = { node: 1, next: 2 };
  let next;
  ({ node, next } = node);
  assertEqual([node, next], [1, 2]);
  [node, next] = [next, node];
  assertEqual([node, next], [2, 1]);
});

test("an iterator is closed unless it is done or has thrown", () => {
  let closed = 0;
  const items = (count, fails) => ({
    [Symbol.iterator]: () => ({
      next: () => (fails ? null.missing : { done: count-- === 0 }),
      return: () => (closed++, {}),
    }),
  });
  let a, b;
  [a] = items(2);
  [] = items(0);
  assertThrows(TypeError, () => ([a = null.missing] = items(2)));
  assertEqual(closed, 3);
  [a, b] = items(1);
  [...a] = items(1);
  assertThrows(TypeError, () => ([a] = items(2, true)));
  assertEqual(closed, 3);
});

test("null cannot be destructured", () => {
  assertThrows(TypeError, () => ({} = null));
  assertThrows(TypeError, () => (({ a }) => a)());
});

test("parameters have a scope of their own", () => {
  function f(a, peek = () => a) {
    var a;
    const before = a;
    a = 2;
    return [before, a, peek()];
  }
  assertEqual(f(1), [1, 2, 1]);
  assertThrows(ReferenceError, (a = b, b) => {});
});
