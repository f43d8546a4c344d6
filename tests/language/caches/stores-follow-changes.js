// A site that has cached a store must notice every change that bears on it.
"use strict";
const writer = () => new Function("object", "value", "'use strict'; object.x = value; return object");

test("a prototype gains a setter, then a read-only value", () => {
  const write = writer();
  const top = {};
  const middle = Object.create(top);
  const fresh = () => Object.create(middle);
  for (let i = 0; i < 5; i++) assertEqual(Object.keys(write(fresh(), i)), ["x"]);
  let seen;
  Object.defineProperty(top, "x", { set(value) { seen = value; }, configurable: true });
  for (let i = 0; i < 5; i++) {
    assertEqual(Object.keys(write(fresh(), i)), []);
    assertEqual(seen, i);
  }
  Object.defineProperty(top, "x", { value: 0, writable: false });
  assertThrows(TypeError, () => write(fresh(), 1));
  Object.defineProperty(top, "x", { get() {} });
  assertThrows(TypeError, () => write(fresh(), 1));
});

test("an object is frozen, or closed to new keys", () => {
  const write = writer();
  for (let i = 0; i < 5; i++) write(write({}, i), i);
  assertThrows(TypeError, () => write(Object.freeze(write({}, 0)), 1));
  assertThrows(TypeError, () => write(Object.preventExtensions({}), 1));
  assertThrows(TypeError, () => write("text", 1));
});

test("a store to a prototype reaches those who inherit", () => {
  const write = writer();
  const prototype = write({}, 0);
  write(prototype, 0);
  const object = Object.create(prototype);
  for (let i = 0; i < 50; i++) {
    write(prototype, i);
    assertEqual(object.x, i);
  }
});

test("added keys outgrow the object", () => {
  const keys = Array.from({ length: 80 }, (_, i) => "key" + i);
  const fill = new Function("object", keys.map((key, i) => `object.${key} = ${i};`).join(""));
  const literal = new Function(`return { ${keys.map((key, i) => `${key}: ${i}`)} }`);
  for (let round = 0; round < 3; round++) {
    const filled = {};
    fill(filled);
    const computed = {};
    keys.forEach((key, i) => (computed[key] = i));
    for (const object of [filled, computed, literal()]) {
      assertEqual(Object.entries(object), keys.map((key, i) => [key, i]));
    }
  }
});

test("an element is added under a prototype with elements", () => {
  const write = (array, index, value) => (array[index] = value);
  const prototype = [];
  const fresh = () => Object.setPrototypeOf([], prototype);
  for (let i = 0; i < 5; i++) write(fresh(), 0, i);
  let seen;
  Object.defineProperty(prototype, 0, { set(value) { seen = value; } });
  const array = fresh();
  write(array, 0, "value");
  assertEqual([seen, array.length], ["value", 0]);
  assertThrows(TypeError, () => write(Object.freeze([1]), 0, 2));
});

test("private names of different evaluations of one class", () => {
  const make = () => class {
    #count = 0;
    static bump(object) { return ++object.#count; }
  };
  const First = make();
  const Second = make();
  const first = Object.freeze(new First());
  for (let i = 1; i < 5; i++) assertEqual(First.bump(first), i);
  assertThrows(TypeError, () => Second.bump(first));
  assertEqual(Second.bump(new Second()), 1);
  assertThrows(TypeError, () => First.bump(1));
});
