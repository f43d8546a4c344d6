// However a function is first touched, it seems to have had its properties all along.
"use strict";

const kinds = [
  [() => function plain(a) {}, ["length", "name", "prototype"]],
  [() => function* generator(a) {}, ["length", "name", "prototype"]],
  [() => class { constructor(a) {} }, ["length", "name", "prototype"]],
  [() => async function asynchronous(a) {}, ["length", "name"]],
  [() => (a) => {}, ["length", "name"]],
  [() => function target(a, b) {}.bind(null, 1), ["length", "name"]],
];

test("keys come in the standard order", () => {
  for (const [make, keys] of kinds) {
    assertEqual(Reflect.ownKeys(make()), keys);
    assertEqual(Reflect.ownKeys(Object.assign(make(), { added: 1 })), [...keys, "added"]);
    assertEqual(Reflect.ownKeys(Object.freeze(make())), keys);
    assertEqual(Reflect.ownKeys(Object.setPrototypeOf(make(), null)), keys);
  }
});

test("they can be inherited, refuse assignment and be deleted", () => {
  for (const [make] of kinds) {
    assertEqual(Object.create(make()).length, 1);
    assertThrows(TypeError, () => (make().length = 2));
    assertThrows(TypeError, () => (Object.create(make()).name = ""));
    const changed = make();
    delete changed.length;
    assertEqual([changed.length, Object.hasOwn(changed, "length")], [0, false]);
  }
});

test("a bound function keeps the name and length that its target had", () => {
  function target(a, b, c) {}
  const early = target.bind(null, 1);
  Object.defineProperties(target, { name: { value: "renamed" }, length: { value: 9 } });
  const late = target.bind(null, 1);
  assertEqual([early.name, early.length], ["bound target", 2]);
  assertEqual([late.name, late.length], ["bound renamed", 8]);
  assertEqual(early.bind().name, "bound bound target");
});

test("only sloppy functions let `caller` and `arguments` be read", () => {
  const sloppy = new Function("");
  assertEqual([sloppy.caller, sloppy.arguments], [undefined, undefined]);
  for (const [make] of kinds) assertThrows(TypeError, () => make().caller);
});

test("built-in functions are named after their keys", () => {
  assertEqual(Function.prototype[Symbol.hasInstance].name, "[Symbol.hasInstance]");
  assertEqual(Object.getOwnPropertyDescriptor(Array, Symbol.species).get.name, "get [Symbol.species]");
});
