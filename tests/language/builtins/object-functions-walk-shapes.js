test("a getter can remove, hide and reveal later properties", () => {
  const object = {
    get a() {
      delete this.b;
      Object.defineProperty(this, "c", { enumerable: false });
      Object.defineProperty(this, "e", { enumerable: true });
      this.d = "changed";
      this.f = "too late";
      return 1;
    },
    b: 2,
    c: 3,
    d: 4,
  };
  Object.defineProperty(object, "e", { value: 5, configurable: true });
  assertEqual(Object.entries(object), [["a", 1], ["d", "changed"], ["e", 5]]);
});

test("assign sets indexes, then strings, then symbols, and no private names", () => {
  const symbol = Symbol();
  class Source {
    #hidden = 0;
    [symbol] = 1;
    name = 2;
  }
  const order = [];
  const target = new Proxy({}, { set: (_, key) => order.push(key) });
  Object.assign(target, new Source(), null, { b: 1, 0: 1 }, "x");
  assertEqual(order, ["name", symbol, "0", "b", "0"]);
});

test("a setter on the target can change the source", () => {
  const source = { a: 1, b: 2 };
  assertEqual(Object.assign({ set a(value) { source.b = 3; } }, source).b, 3);
});

test("the result of keys is a copy", () => {
  Object.keys({ a: 1, b: 2 }).reverse();
  assertEqual(Object.keys({ a: 1, b: 2 }), ["a", "b"]);
});

test("defineProperties defines nothing if one descriptor is bad", () => {
  const object = {};
  assertThrows(TypeError, () => Object.defineProperties(object, { a: { value: 1 }, b: 1 }));
  assertEqual(Reflect.ownKeys(object), []);
});
