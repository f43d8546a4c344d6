// Every kind of call between script functions, nested deeply and unwound by an exception.
function collect() { return [this, ...arguments]; }

test("plain calls nest 10,000 deep", () => {
  const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
  assertEqual(depth(10000), 10000);
});

test("runaway recursion is a RangeError that can be caught", () => {
  const runaways = [
    function plain() { return plain() + 1; },
    function constructs() { new constructs(); },
    () => ({ get x() { return this.x; } }).x,
    () => (({ set x(value) { this.x = value; } }).x = 1),
    () => {
      const list = [Function.prototype.apply];
      list.push(list);
      Function.prototype.apply.apply(...list);
    },
  ];
  for (const runaway of runaways) assertThrows(RangeError, runaway);
});

test("call, apply and bind pass the right receiver and arguments", () => {
  const self = {};
  assertEqual(collect.call(self, 1, 2), [self, 1, 2]);
  assertEqual(collect.call.call(collect, self, 1), [self, 1]);
  assertEqual(collect.apply(self, [1, , 3]), [self, 1, undefined, 3]);
  assertEqual(collect.apply(self, { length: 1, 0: "a" }), [self, "a"]);
  assertEqual(collect.bind(self, 1).bind(null, 2)(3), [self, 1, 2, 3]);
  function shortened() {
    arguments.length = 1;
    return collect.apply(self, arguments);
  }
  assertEqual(shortened(1, 2), [self, 1]);
  assertThrows(TypeError, () => collect.call.call(1));
});

test("a setter's result is dropped, and its arguments outlive its calls", () => {
  const object = { set x(value) { collect(7, 8, 9); this.seen = arguments[0]; return "dropped"; } };
  for (let i = 0; i < 3; i++) assertEqual([(object.x = i), object.seen], [i, i]);
});

test("a constructor's result replaces its object only if it is one", () => {
  function Maker(result) { this.made = true; return result; }
  assert(new Maker(1).made);
  assert(new Maker(...[null]).made);
  assertEqual(new Maker([1]), [1]);
});

test("an exception unwinds through getters and constructors", () => {
  const log = [];
  class Thrower { constructor() { try { throw "thrown"; } finally { log.push("constructor"); } } }
  const object = { get x() { try { return new Thrower(); } finally { log.push("getter"); } } };
  try { object.x; } catch (error) { log.push(error); }
  assertEqual(log, ["constructor", "getter", "thrown"]);
});
