test("fields, private members and static blocks run in order", () => {
  const log = [];
  const note = (text) => (log.push(text), text);
  class Counter {
    [note("key")] = note("field");
    #count = 0;
    static #made = note("static");
    static {
      note(`block after ${Counter.#made}`);
    }
    get #next() {
      return this.#count + 1;
    }
    set #next(value) {
      this.#count = value;
    }
    #step() {
      return this.#next++;
    }
    step() {
      return this.#step();
    }
    static has(value) {
      return #step in value;
    }
  }
  const counter = new Counter();
  assertEqual(log, ["key", "static", "block after static", "field"]);
  assertEqual([counter.step(), counter.step()], [1, 3]);
  assertEqual([Counter.has(counter), Counter.has({})], [true, false]);
  assertThrows(TypeError, () => counter.step.call({}));
});

test("super finds its home through closures and nested literals", () => {
  const outside = "!";
  class Base {
    name() {
      return "base";
    }
    static kind = "static";
  }
  class Derived extends Base {
    field = super.name() + outside;
    static copy = super.kind + outside;
    name() {
      const local = "?";
      const inner = { __proto__: { name: "literal" }, get: null, read() { return super.name + local + outside; } };
      return [(() => super["name"]())(), eval("super.name() + outside"), inner.read()];
    }
  }
  assertEqual(new Derived().name(), ["base", "base!", "literal?!"]);
  assertEqual([new Derived().field, Derived.copy], ["base!", "static!"]);
});

test("a derived constructor binds this exactly once", () => {
  const construct = (body) => () => new (eval(`(class extends Object { constructor() { ${body} } })`))();
  assertThrows(ReferenceError, construct(""));
  assertThrows(ReferenceError, construct("this; super()"));
  assertThrows(ReferenceError, construct("super(); super()"));
  assertThrows(ReferenceError, construct("super(super())"));
  assertThrows(ReferenceError, construct("for (;;) super()"));
  assertThrows(ReferenceError, construct("if (!Object) super(); this.x = 1"));
  assertThrows(ReferenceError, construct("if (Object) return; super()"));
  assertThrows(TypeError, construct("super(); try { return 1 } catch {}"));
  assertEqual(construct("(() => super())(); this.x = 1")().x, 1);
  assertEqual(construct("return [1]")(), [1]);
});

test("computed keys name their functions", () => {
  const symbol = Symbol("s");
  const object = { [symbol]() {}, ["a"]: () => {}, ["b"]: class { static seen = this.name; } };
  assertEqual([object[symbol].name, object.a.name, object.b.seen], ["[s]", "a", "b"]);
});

test("a class is strict inside a sloppy function", () => {
  const frozen = Object.freeze({ x: 1 });
  assertThrows(TypeError, () => class { [(frozen.x = 2)]() {} });
  assertThrows(ReferenceError, () => class extends (undeclared = Object) {});
  assertThrows(TypeError, () => (class Named {})(), "Named");
});

test("a function assigned to a property has that name in stack traces only", () => {
  const prototype = {};
  prototype.assigned = function () {
    return new Error().stack;
  };
  assertEqual(prototype.assigned.name, "");
  assert(prototype.assigned().includes("assigned"));
});
