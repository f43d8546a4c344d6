// Length, sealing and freezing mean the same for dense and sparse arrays.
"use strict";

for (const last of [3, 1e8]) {
  const make = () => Object.assign(["a", "b"], { [last]: "z" });

  test(`shrinking stops at an element that cannot be deleted (${last})`, () => {
    const array = Object.defineProperty(make(), 1, { configurable: false });
    assertThrows(TypeError, () => (array.length = 0), "Cannot delete property '1'");
    assertEqual(array, ["a", "b"]);

    const sealed = Object.seal(make());
    sealed.length = last + 5;
    assert(!Reflect.set(sealed, "length", 0));
    assertEqual(sealed.length, last + 1);
  });

  test(`a read-only length refuses only elements past it (${last})`, () => {
    const array = Object.defineProperty(make(), "length", { writable: false });
    array[2] = "fits";
    assertThrows(TypeError, () => (array[last + 1] = 0));
    assertThrows(TypeError, () => array.push(0));
    assertEqual(Object.keys(array), ["0", "1", "2", String(last)]);
  });

  test(`sealed elements can be written, and frozen ones cannot (${last})`, () => {
    const array = Object.seal(make());
    array[0] = "written";
    assertThrows(TypeError, () => delete array[0]);
    assertThrows(TypeError, () => (array[2] = 0), "object is not extensible");
    Object.defineProperty(array, 1, { writable: false });
    assertEqual([Object.isSealed(array), Object.isFrozen(array)], [true, false]);
    Object.freeze(array);
    assertThrows(TypeError, () => (array[0] = 0), "read only property '0'");
    assertEqual([array[0], Object.isFrozen(array)], ["written", true]);
  });
}

test("the highest index is an element, and the next number is a name", () => {
  const array = [];
  array[2 ** 32 - 1] = "name";
  assertEqual(array.length, 0);
  array[2 ** 32 - 2] = "element";
  assertEqual(array.length, 2 ** 32 - 1);
  assertEqual(Reflect.ownKeys(array), ["4294967294", "length", "4294967295"]);
  assertThrows(RangeError, () => (array.length = 2 ** 32));
});

test("freezing leaves private fields alone", () => {
  class Counter {
    #count = 0;
    next = () => ++this.#count;
  }
  const counter = Object.freeze(new Counter());
  assertEqual([counter.next(), counter.next(), Reflect.ownKeys(counter)], [1, 2, ["next"]]);
});
