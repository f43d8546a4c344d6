// The fast paths of arrays must give way when a script does something unusual.

const shrinking = (array, result) => ({ valueOf: () => ((array.length = 1), result) });

test("an argument that shortens the array", () => {
  let array = [1, 2, 3, 4];
  assertEqual(Object.keys(array.slice(shrinking(array, 0))), ["0"]);
  array = [1, 2, 3, 4];
  assertEqual(array.includes(undefined, shrinking(array, 0)), true);
  array = [1, 2, 3, 4];
  assertEqual(array.indexOf(4, shrinking(array, 0)), -1);
  array = [1, 2, 3, 4];
  assertEqual(array.fill(7, shrinking(array, 0)), [7, 7, 7, 7]);
  array = [1, 2, 3, 4];
  assertEqual(array.with(shrinking(array, 1), 9), [1, 9, undefined, undefined]);
});

test("a hole shows what the prototype has", () => {
  const holey = () => Object.setPrototypeOf([, 1, ,], Object.assign([], { 0: "a", 2: "c" }));
  assertEqual(holey().shift(), "a");
  assertEqual(holey().pop(), "c");
  assertEqual(holey().indexOf("c"), 2);
  assertEqual(holey().join(), "a,1,c");
});

test("frozen, sealed and fixed-length arrays refuse", () => {
  assertThrows(TypeError, () => Object.freeze([2, 1]).sort());
  assertThrows(TypeError, () => Object.freeze([2, 1]).reverse());
  assertThrows(TypeError, () => Object.seal([1]).pop());
  assertThrows(TypeError, () => Object.preventExtensions([1]).unshift(0));
  assertThrows(TypeError, () => Object.defineProperty([], "length", { writable: false }).push());
});

test("species is seen after the default was cached", () => {
  class Other extends Array {}
  const makesOther = () =>
    [[1].slice(), [1].concat(), [1].splice(0), [1].map((x) => x)].map((x) => x instanceof Other);
  const original = Object.getOwnPropertyDescriptor(Array, Symbol.species);
  assertEqual(makesOther().join(), "false,false,false,false");
  Object.defineProperty(Array, Symbol.species, { get: () => Other });
  assertEqual(makesOther().join(), "true,true,true,true");
  Object.defineProperty(Array, Symbol.species, original);
  Array.prototype.constructor = Other;
  assertEqual(makesOther().join(), "true,true,true,true");
  Array.prototype.constructor = Array;
  assertEqual(makesOther().join(), "false,false,false,false");
  assert(Object.assign([1], { constructor: Other }).slice() instanceof Other);
});

test("spreading can be turned off after the default was cached", () => {
  assertEqual([1].concat([2]), [1, 2]);
  Object.prototype[Symbol.isConcatSpreadable] = false;
  const result = [1].concat([2]);
  delete Object.prototype[Symbol.isConcatSpreadable];
  assertEqual(result, [[1], [2]]);
});

test("an array that contains itself joins as empty", () => {
  const array = [1];
  array.push([2, array]);
  assertEqual(String(array), "1,2,");
  array.push(Symbol());
  assertThrows(TypeError, () => array.join());
  array.pop();
  assertEqual(array.join("-"), "1-2,");
});

test("a queue keeps its order", () => {
  const queue = [];
  let expected = 0;
  for (let i = 0; i < 600; i++) {
    queue.push({ i });
    if (i % 3 !== 0) assertEqual(queue.shift().i, expected++);
  }
  assertEqual(queue.length, 200);
});

test("Array.from reads the iterator method once", () => {
  let reads = 0;
  const items = {
    get [Symbol.iterator]() {
      reads++;
      return () => [1, 2].values();
    },
  };
  assertEqual(Array.from(items, (x, i) => x + i), [1, 3]);
  assertEqual(reads, 1);
  assertEqual(Object.keys(Array.from([, 1])), ["0", "1"]);
});

test("Array.fromAsync awaits items and results", async () => {
  assertEqual(await Array.fromAsync([Promise.resolve(1), 2], async (x) => x * 2), [2, 4]);
  assertEqual(await Array.fromAsync({ length: 1, 0: Promise.resolve("a") }), ["a"]);
});
