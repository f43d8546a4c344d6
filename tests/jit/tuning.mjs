// The compiler does not see through `opaque` and `blackhole`, and `hunch:jit` says what it did.
import { blackhole, opaque } from "hunch:bench";
import { events, isCompiled } from "hunch:jit";

test("opaque is not folded, and costs no call", () => {
  const plain = () => 6 * 7;
  const hidden = () => opaque(6) * 7;
  assertLacks(compile(plain).all, /Multiply/);
  const { all } = compile(hidden);
  assertHas(all, /Multiply/);
  assertLacks(all, /Call/);
  assertEqual(hidden(), 42);
});

test("opaque gives back every kind of value", () => {
  const object = {};
  const each = (x) => [opaque(1), opaque(-0), opaque(x / 2), opaque(x < 4), opaque(object)];
  compile(each, 3);
  assertEqual(each(3), [1, -0, 1.5, true, object]);
});

test("what goes into a blackhole is computed at every turn of a loop", () => {
  function dropped(point) {
    for (let i = 0; i < 9; i++) [Math.sqrt(point.x)];
  }
  function consumed(point) {
    for (let i = 0; i < 9; i++) blackhole([Math.sqrt(point.x)]);
  }
  assertLacks(compile(dropped, { x: 2 }).loops, /SquareRoot/);
  const { loops } = compile(consumed, { x: 2 });
  assertHas(loops, /SquareRoot/, /Allocate/);
  assertLacks(loops, /Call /);
});

test("a script can read the events of a function", () => {
  const add = (a, b) => a + b;
  assertEqual([isCompiled(add), events(add)], [false, []]);
  compile(add, 1, 2);
  assert(isCompiled(add));
  add("a", "b");
  const [compiled, left] = events(add).filter((event) => event.kind !== "assumed");
  assertEqual([compiled.kind, compiled.function, compiled.line], ["compiled", "add", 36]);
  assertEqual([left.kind, left.reason], ["deoptimized", "a value of a new type"]);
  assert(events().length > events(add).length);
  assertThrows(TypeError, () => isCompiled(Math.abs));
});
