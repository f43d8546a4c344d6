// A site that has cached a load must notice every change that bears on it.
const reader = () => new Function("object", "return object.x");
function warm(read, object, expected) {
  for (let i = 0; i < 5; i++) assertEqual(read(object), expected);
}

test("a prototype's value is assigned, shadowed and deleted", () => {
  const read = reader();
  const top = { x: 1 };
  const middle = Object.create(top);
  const object = Object.create(middle);
  warm(read, object, 1);
  for (let value = 2; value < 30; value++) {
    top.x = value;
    warm(read, object, value);
  }
  middle.x = "middle";
  warm(read, object, "middle");
  delete middle.x;
  warm(read, object, 29);
  delete top.x;
  warm(read, object, undefined);
  Object.setPrototypeOf(top, { x: "far" });
  warm(read, object, "far");
});

test("a value becomes an accessor, and back", () => {
  const read = reader();
  const object = { x: 1, y: 2 };
  warm(read, object, 1);
  Object.defineProperty(object, "x", { get() { return this.y; } });
  warm(read, object, 2);
  Object.defineProperty(object, "x", { get: undefined });
  warm(read, object, undefined);
  Object.defineProperty(object, "x", { value: 3 });
  warm(read, object, 3);
});

test("objects of one shape have different getters", () => {
  const read = reader();
  for (let i = 0; i < 5; i++) warm(read, { get x() { return i; } }, i);
});

test("a dictionary gains and loses the key", () => {
  const read = reader();
  const map = { a: 1, b: 2 };
  delete map.a;
  for (let i = 0; i < 40; i++) {
    warm(read, map, undefined);
    map["key" + i] = -1;
    map.x = i;
    warm(read, map, i);
    delete map.x;
  }
});

test("a site with many shapes", () => {
  const read = reader();
  const base = { x: "inherited" };
  const objects = [];
  for (let i = 0; i < 40; i++) objects.push({ __proto__: base, ["key" + i]: i });
  for (const object of objects) warm(read, object, "inherited");
  base.x = "changed";
  objects[7].x = "own";
  objects.forEach((object, i) => warm(read, object, i === 7 ? "own" : "changed"));
  warm(read, new Proxy({}, { get: () => "trapped" }), "trapped");
  warm(read, "text", undefined);
  assertThrows(TypeError, () => read(null));
});

test("primitives inherit, and a strict getter sees them unwrapped", () => {
  const read = reader();
  const values = ["text", 1, 1.5, true, Symbol.iterator, 1n];
  for (const value of values) warm(read, value, undefined);
  Object.defineProperty(Object.prototype, "x", {
    get() { "use strict"; return this; },
    configurable: true,
  });
  try {
    for (const value of values) warm(read, value, value);
  } finally {
    delete Object.prototype.x;
  }
});

test("length, of everything that has one", () => {
  const read = (object) => object.length;
  const sparse = [];
  sparse[4e9] = 1;
  warm(read, [1, 2], 2);
  warm(read, sparse, 4e9 + 1);
  warm(read, "abc", 3);
  warm(read, new String("abcd"), 4);
  warm(read, Object.create([1, 2, 3]), 3);
  warm(read, new Uint8Array(5), 5);
  warm(read, (a) => a, 1);
  warm(read, (a, b) => a + b, 2);
});

test("a computed name changes", () => {
  const read = (object, key) => object[key];
  const object = { a: 1, b: 2, 3: "three", "-1": "minus", 1.5: "half" };
  for (let i = 0; i < 3; i++) assertEqual(read(object, "a"), 1);
  const keys = ["b", "3", 3, -1, 1.5, { toString: () => "a" }, "c"];
  assertEqual(keys.map((key) => read(object, key)), [2, "three", "three", "minus", "half", 1, undefined]);
});

test("instanceof follows `prototype` and Symbol.hasInstance", () => {
  const check = (value, constructor) => value instanceof constructor;
  function Base() {}
  const object = new Base();
  for (let i = 0; i < 5; i++) assertEqual([check(object, Base), check(1, Base)], [true, false]);
  Base.prototype = {};
  assert(!check(object, Base));
  Base.prototype = 1;
  assertThrows(TypeError, () => check(object, Base));
  Object.defineProperty(Base, Symbol.hasInstance, { value: (value) => value === 1 });
  assertEqual([check(object, Base), check(1, Base)], [false, true]);
  assertThrows(TypeError, () => check(object, () => {}));
});
