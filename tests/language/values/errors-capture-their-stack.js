const callsIn = (stack) => stack.match(/(?<=at )\w+(?= \()/g);

function make() {
  return new TypeError("first");
}

test("the stack has the message as it is when first read, and the calls", () => {
  const error = make();
  error.message = "second";
  assert(/^TypeError: second\n {4}at make \(.*stack\.js:4:\d+\)\n/.test(error.stack), error.stack);
});

test("it is own, writable and not enumerable", () => {
  const error = make();
  assertEqual(Object.getOwnPropertyNames(error), ["stack", "message"]);
  assertEqual(Object.keys(error), []);
  const heir = Object.create(error);
  assertEqual(heir.stack, error.stack);
  error.stack = 1;
  heir.stack = 2;
  assertEqual([error.stack, heir.stack], [1, 2]);
});

test("the constructors of a subclass are left out", () => {
  class Special extends Error {}
  assertEqual(callsIn((function thrower() { return new Special(); })().stack)[0], "thrower");
});

test("any object can capture one", () => {
  function inner(object) {
    Error.captureStackTrace(object, inner);
    return object;
  }
  function outer() {
    return inner({ name: "Odd", message: "thing" }).stack;
  }
  assert(outer().startsWith("Odd: thing\n    at outer ("));
  assertThrows(TypeError, () => Error.captureStackTrace(Object.freeze({})));
});

test("the number of calls is limited", () => {
  const deep = (depth) => (depth === 0 ? make() : deep(depth - 1));
  assertEqual(callsIn(deep(20).stack).length, 10);
  Error.stackTraceLimit = 2;
  assertEqual(callsIn(deep(20).stack), ["make", "deep"]);
  Error.stackTraceLimit = 10;
});

test("a message quotes the source only for the instruction's own subject", () => {
  const user = { name: 1 };
  assertThrows(TypeError, () => user.save(), "user.save is not a function");
  assertThrows(TypeError, () => new user.name(), "user.name is not a constructor");
  assertThrows(TypeError, () => [1].map(12), "12 is not a function");
  assertThrows(TypeError, () => new Set(12), "12 is not iterable");
  assertThrows(TypeError, () => [...user.name], "user.name is not iterable");
  assertThrows(TypeError, () => Math.max(...user.all), "user.all is not iterable");
  assertThrows(TypeError, () => { const [first] = user; }, "user is not iterable");
  assertThrows(TypeError, () => { for (const part of user.name); }, "user.name is not iterable");
  assertThrows(TypeError, () => { const { city } = user.home; }, "property 'city' of 'user.home'");
  assertThrows(TypeError, () => { const { ...rest } = user.home; }, "user.home is not an object");
  assertThrows(TypeError, () => user.home.city, "Cannot read properties of undefined");
});

test("a cycle in JSON is named by its properties", () => {
  const team = { members: [{}] };
  team.members[0].team = team;
  assertThrows(TypeError, () => JSON.stringify({ team }), "itself at .members[0].team");
});
