import { protocol, isa } from "hunch:protocol";

const Sized = protocol("Sized", ["size"]);
const Indexed = protocol("Indexed", ["at"], [Sized]);
class Box {}
class Crate extends Box {}
class Row {}
Sized.extend(Box, { size() { return this.constructor.name.length; } });
Sized.extend(String, { size() { return this.length; } });
Indexed.extend(Row, { size: () => 2, at: (index) => index + 1 });

test("a method dispatches on its first argument, which is `this`", () => {
  assertEqual([new Box(), new Crate(), "ab", new Row()].map((value) => Sized.size(value)), [3, 5, 2, 2]);
  assertEqual([Indexed.at(new Row(), 4), Indexed.size(new Row())], [5, 2]);
  assertEqual(Sized.size(new Proxy(new Crate(), {})), 5);
});

test("values, classes and protocols can be tested", () => {
  const values = [new Crate(), "", new Row(), {}, 1, null, undefined, Box.prototype];
  const expected = [true, true, true, false, false, false, false, false];
  assertEqual(values.map((value) => Sized.satisfies(value)), expected);
  assertEqual(values.map((value) => value instanceof Sized), expected);
  assertEqual([Box, Crate, Row, Map].map((Class) => Indexed.extendedBy(Class)), [false, false, true, false]);
  assertEqual([isa(Crate, Box), isa(Box, Box), isa(Crate, Sized), isa(Indexed, Sized)], [true, true, true, true]);
  assertEqual([isa(Box, Crate), isa(Box, Indexed), isa(Sized, Indexed), isa(Sized, Box)], [false, false, false, false]);
});

test("an implementation is invisible, and a frozen class can have one", () => {
  class Frozen {}
  Sized.extend(Object.freeze(Frozen), { size: () => 0 });
  const Named = protocol("Named", ["name"]);
  Object.freeze(Frozen.prototype);
  Named.extend(Frozen, { name: () => "frozen" });
  assertEqual(Named.name(new Frozen()), "frozen");
  assertEqual(Reflect.ownKeys(Frozen.prototype), ["constructor"]);
});

test("mistakes are named", () => {
  assertThrows(TypeError, () => Sized.size(new Map()), "No implementation of Sized.size for Map");
  assertThrows(TypeError, () => Sized.size(null), "Sized.size for null");
  assertThrows(TypeError, () => Sized.extend(Box, { sise() {} }), "Sized has no method sise");
  assertThrows(TypeError, () => Sized.extend({}, {}), "is not a class");
  assertThrows(TypeError, () => protocol("Bad", ["extend"]), "already has a member named extend");
  assertThrows(TypeError, () => protocol("Bad", [], [Box]), "is not a protocol");
});
