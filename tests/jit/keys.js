// flags: --expose-test262
// Access by a key that varies notices what changes in the object and in its prototypes.

const names = ["a", "b", "c", "d"];

// Calls the function with every name, until it has settled.
const warm = (fn, object) => assertSettles(fn, (i) => Reflect.apply(fn, undefined, [object, names[i & 3]]));

test("a load finds what a prototype gains, changes and loses", () => {
  const read = (object, key) => object[key];
  const parent = { c: 3 };
  const object = { __proto__: parent, a: 1, b: 2 };
  const all = () => names.map((name) => Reflect.apply(read, undefined, [object, name]));
  warm(read, object);
  Object.assign(parent, { c: 30, d: 40 });
  assertEqual(all(), [1, 2, 30, 40]);
  delete parent.c;
  Object.defineProperty(parent, "d", { get: () => 4 });
  assertEqual(all(), [1, 2, undefined, 4]);
  assertEqual([read(object, { toString: () => "b" }), read("ab", 1), read(5, "a")], [2, "b", undefined]);
});

test("a store respects a frozen object and a setter", () => {
  const write = (object, key) => void (object[key] = key);
  const make = () => ({ a: 1, b: 2, c: 3, d: 4 });
  warm(write, make());
  const frozen = Object.freeze(make());
  write(frozen, "a");
  let seen;
  write(Object.defineProperty(make(), "b", { set: (value) => (seen = value) }), "b");
  assertEqual([frozen.a, seen], [1, "b"]);
});

test("a store by any key is seen by a load by name", () => {
  const change = (object, key) => {
    const before = object.a;
    object[key] = before + 1;
    return object.a - before;
  };
  const object = { a: 0, b: 0, c: 0, d: 0 };
  warm(change, object);
  assertEqual(names.map((name) => change(object, name)), [1, 0, 0, 0]);
});

test("`in` and hasOwnProperty tell own keys from inherited ones", () => {
  const ask = (object, key) => `${+(key in object)}${+Object.hasOwn(object, key)}`;
  const parent = { b: 2 };
  const object = { __proto__: parent, a: 1 };
  warm(ask, object);
  parent.c = 3;
  assertEqual(names.map((name) => ask(object, name)), ["11", "10", "10", "00"]);
  assertEqual([ask([1], "0"), ask([], "length"), ask(new Proxy({ a: 1 }, {}), "a")], ["11", "11", "11"]);
});

test("a loop's key reads the right slot of any object", () => {
  function list(object, other, edit) {
    const seen = [];
    for (const key in object) {
      edit(object);
      if (Object.prototype.hasOwnProperty.call(other, key)) seen.push(other[key]);
    }
    return seen.join("");
  }
  const keep = () => {};
  const plain = { a: 1, b: 2 };
  compile(list, plain, plain, keep);
  const own = (object, edit = keep) => list(object, object, edit);
  const grown = { a: 1 };
  for (const name of "bcdefg") grown[name] = name;
  assertEqual(own(grown), "1bcdefg");
  assertEqual(list(plain, { b: 5, a: 6 }, keep), "65");
  assertEqual(own({ a: 1, [Symbol()]: 9, b: 2 }), "12");
  assertEqual(own({ get a() { return 8; }, b: 2 }), "82");
  assertEqual(own(Object.defineProperty({ a: 1, b: 2 }, "a", { enumerable: false })), "2");
  assertEqual(own({ a: 1, b: 2 }, (object) => delete object.b), "1");
  assertEqual(own({ __proto__: plain, c: 3 }), "3");
  assertEqual(own(Object.assign([], { a: 4 })), "4");
});

test("an element on a prototype is found through a hole", () => {
  const join = (items) => {
    let text = "";
    for (const item of items) text += item;
    return text;
  };
  const holes = [1, 2, 3];
  delete holes[1];
  compile(join, holes);
  assertEqual(join(holes), "1undefined3");
  Array.prototype[1] = "x";
  try {
    assertEqual([join(holes), holes.slice()[1], [...holes][1]], ["1x3", "x", "x"]);
  } finally {
    Array.prototype.length = 0;
  }
});
