// A site that has run hot sees every change to the object and to its prototypes.
"use strict";

// Each call gets a site of its own, so that every case starts from a cache that holds one shape.
function site(body) {
  const run = new Function("o", "v", `"use strict"; ${body}`);
  return (object, value) => {
    let result;
    for (let i = 0; i < 30; i++) result = run(object, value);
    return result;
  };
}

const makers = {
  shared: (prototype) => Object.assign(Object.create(prototype), { a: 1, x: 2, z: 3 }),
  dictionary(prototype) {
    const object = makers.shared(prototype);
    delete object.a;
    return object;
  },
  watched(prototype) {
    const object = makers.shared(prototype);
    Object.create(object);
    return object;
  },
  function: (prototype) => Object.assign(Object.setPrototypeOf(() => {}, prototype), { x: 2, z: 3 }),
};

for (const [kind, make] of Object.entries(makers)) {
  test(`loads of an own property of a ${kind} object`, () => {
    const load = site("return o.x");
    const object = make({ x: "inherited" });
    assertEqual(load(object), 2);
    object.x = 5;
    assertEqual(load(object), 5);
    Object.defineProperty(object, "x", { get: () => "getter" });
    assertEqual(load(object), "getter");
    Object.defineProperty(object, "x", { get: () => "another" });
    assertEqual(load(object), "another");
    delete object.x;
    object.reusesTheSlot = 0;
    assertEqual(load(object), "inherited");
  });

  test(`loads through a ${kind} object`, () => {
    const load = site("return o.y");
    const top = {};
    const middle = Object.create(top);
    const object = make(middle);
    assertEqual(load(object), undefined);
    for (let i = 0; i < 8; i++) {
      top.y = i;
      assertEqual(load(object), i);
    }
    middle.y = undefined;
    assertEqual(load(object), undefined);
    middle.y = "middle";
    assertEqual(load(object), "middle");
    delete middle.y;
    Object.setPrototypeOf(middle, new Proxy({}, { get: () => "proxy" }));
    assertEqual(load(object), "proxy");
    Object.setPrototypeOf(object, top);
    assertEqual(load(object), 7);
    object.y = "own";
    assertEqual(load(object), "own");
  });

  test(`stores into a ${kind} object`, () => {
    const store = site("o.x = v");
    const load = site("return o.x");
    const object = make(null);
    store(object, 1);
    const heir = Object.create(object);
    assertEqual(load(heir), 1);
    for (let i = 2; i < 9; i++) {
      store(object, i);
      assertEqual(load(heir), i);
    }
    Object.freeze(object);
    assertThrows(TypeError, () => store(object, 0), "Cannot assign to read only property 'x'");
  });
}

test("an adding store meets a new setter or read-only property", () => {
  const prototype = Object.create({});
  const add = site("const made = Object.create(o); made.x = v; return Object.keys(made)");
  assertEqual(add(prototype, 1), ["x"]);
  Object.defineProperty(Object.getPrototypeOf(prototype), "x", { set() {}, configurable: true });
  assertEqual(add(prototype, 1), []);
  Object.defineProperty(prototype, "x", { value: 1 });
  assertThrows(TypeError, () => add(prototype, 1));
});

test("a hole meets an inherited element", () => {
  const load = site("return o[v]");
  const prototype = Object.create(Array.prototype);
  const array = Object.setPrototypeOf([0, , 2], Object.create(prototype));
  assertEqual(load(array, 1), undefined);
  prototype[1] = "inherited";
  assertEqual(load(array, 1), "inherited");
});

test("construction meets a new prototype", () => {
  const construct = site("return Object.getPrototypeOf(new o)");
  function Made() {}
  for (let i = 0; i < 8; i++) {
    Made.prototype = {};
    assert(construct(Made) === Made.prototype);
  }
  Made.prototype = 1;
  assert(construct(Made) === Object.prototype);
});

test("objects made before and after their constructor settles keep their fields", () => {
  function Bag(count) {
    for (let i = 0; i < count; i++) this["k" + i] = i;
  }
  const bags = Array.from({ length: 80 }, (_, i) => new Bag(i < 70 ? 2 : i));
  for (const bag of bags) bag.late = bag.k1;
  for (const bag of bags) assertEqual([bag.k0, bag.k1, bag.late], [0, 1, 1]);
  assertEqual(bags[79].k78, 78);
});
