// Chains of prototypes are walked in a loop; chains that recurse end in a RangeError.
"use strict";

test("a deep chain of prototypes", () => {
  function Root() {}
  Root.prototype.value = 1;
  let object = new Root();
  for (let i = 0; i < 5000; i++) object = Object.create(object);
  const read = () => object.value;
  assertEqual([read(), read(), "missing" in object, object instanceof Root], [1, 1, false, true]);
  Root.prototype.value = 2;
  assertEqual(read(), 2);
  assertThrows(TypeError, () => Object.setPrototypeOf(Root.prototype, object), "Cyclic");
});

test("a cycle through a proxy", () => {
  const object = {};
  Object.setPrototypeOf(object, new Proxy(object, {}));
  assertThrows(RangeError, () => object.missing);
  assertThrows(RangeError, () => "missing" in object);
  assertThrows(RangeError, () => (object.missing = 1));
});

test("a long chain of proxies", () => {
  let proxy = function () {};
  const handler = {};
  for (let i = 0; i < 200000; i++) proxy = new Proxy(proxy, handler);
  assertThrows(RangeError, () => proxy());
  // Passing this on takes no stack if the C++ compiler makes it a tail call.
  try {
    assert(Reflect.ownKeys(proxy).includes("prototype"));
  } catch (error) {
    assert(error instanceof RangeError);
  }
  assert(!Array.isArray(proxy));
});
