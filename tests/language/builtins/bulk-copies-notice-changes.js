// The methods that fill an array, a map or a set in one step, given what they must not skip.

const replacing = (object, key, value, action) => {
  const original = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, { value, configurable: true, writable: true });
  try {
    return action();
  } finally {
    delete object[key];
    if (original !== undefined) Object.defineProperty(object, key, original);
  }
};

test("spreading takes what an iterator has left, and ends it", () => {
  const map = new Map(Array.from({ length: 40 }, (_, i) => [i, -i]));
  const values = map.values();
  for (let i = 0; i < 30; i++) values.next();
  for (let i = 0; i < 37; i++) if (i !== 31) map.delete(i);
  assertEqual(["first", ...values, "last"], ["first", -31, -37, -38, -39, "last"]);
  map.set(50, 50);
  assertEqual([...values], []);
  assertEqual(Array.from(map.keys()), [31, 37, 38, 39, 50]);
  const prototype = Object.getPrototypeOf(values);
  assertEqual(
    replacing(
      prototype,
      "next",
      () => ({ done: true }),
      () => Array.from(map.keys()),
    ),
    [],
  );
});

test("a constructor calls a replaced adder, and a replaced iterator", () => {
  const seen = [];
  replacing(
    Set.prototype,
    "add",
    (item) => seen.push(item),
    () => new Set([1, 2]),
  );
  assertEqual(seen, [1, 2]);
  assertThrows(TypeError, () =>
    replacing(Set.prototype, "add", Map.prototype.set, () => new Set([1])),
  );
  const source = new Set([1, 2]);
  source[Symbol.iterator] = () => [3].values();
  assertEqual([...new Set(source)], [3]);
});

test("a constructor takes holes, pairs and repeats", () => {
  const holed = [-0, 1.0, NaN, NaN];
  holed.length++;
  assertEqual([...new Set(holed)], [0, 1, NaN, undefined]);
  assertEqual([...new Set(new Map([[1, 2]]))], [[1, 2]]);
  assertEqual([...new Map(new Set([[1, 2]]))], [[1, 2]]);
  assertEqual([...new Map(new Set([1]).entries())], [[1, 1]]);
  assertThrows(TypeError, () => new Map(new Set([1])), "not an entry object");
  const few = new Set(Array.from({ length: 3000 }, (_, i) => i % 32));
  few.add("more").delete(0);
  assertEqual([few.size, few.has(31), [...few].at(-1)], [32, true, "more"]);
});

test("concat keeps holes, and asks what may be spread", () => {
  assertEqual(Object.keys([1].concat(Array(2), 2, [3])), ["0", "3", "4"]);
  const kept = Object.assign([2], { [Symbol.isConcatSpreadable]: false });
  assertEqual([1].concat(kept), [1, kept]);
  assertEqual([1].concat({ length: 1, 0: 2, [Symbol.isConcatSpreadable]: true }), [1, 2]);
  const sparse = [];
  sparse[1e6] = 2;
  assertEqual([1].concat(sparse)[1e6 + 1], 2);
  assert(
    Object.hasOwn(
      replacing(Array.prototype, 0, 7, () => [1].concat(Array(1))),
      1,
    ),
  );
});

test("join copies ropes and wide parts, and sees what the separator did", () => {
  const rope = "a".repeat(30) + "é".repeat(30);
  assertEqual([rope, "", "Ā"].join("--"), `${"a".repeat(30)}${"é".repeat(30)}----Ā`);
  const list = ["a", "b", "c"];
  assertEqual(list.join({ toString: () => (list.pop(), "+") }), "a+b+");
  assertEqual(["Ā", 1.5, -0, NaN, 1e21].join(), "Ā,1.5,0,NaN,1e+21");
});

test("a search by hashes or by bits finds what is equal", () => {
  const built = (...parts) => parts.join("");
  const names = [
    1,
    "a",
    "Āb".replace("Ā", "a"),
    built("x", "y".repeat(30)),
    null,
    built("l", "ast"),
  ];
  assertEqual(
    ["ab", "last", "las", "", "x" + "y".repeat(30)].map((name) => names.indexOf(name)),
    [2, 5, -1, -1, 3],
  );
  const numbers = [null, -0, 0.5 + 0.5, "2", 2.5, NaN, -3];
  assertEqual(
    [0, -0, 1, 2, 2.5, -2.5, NaN, 3].map((number) => numbers.lastIndexOf(number)),
    [1, 1, 2, -1, 4, -1, -1, -1],
  );
});

test("frozen arrays are read in bulk, unless they inherit elements", () => {
  const frozen = Object.freeze(Object.assign(Array(3), { 0: 1, 2: 3 }));
  const read = () => [frozen.indexOf(7), frozen.join(), 1 in frozen.slice(), frozen.with(0, 0)[1]];
  assertEqual(read(), [-1, "1,,3", false, undefined]);
  assertEqual(replacing(Object.prototype, 1, 7, read), [1, "1,7,3", true, 7]);
  assert(!Object.isFrozen(frozen.slice()) && !Object.isFrozen(frozen.concat()));
});

test("keys, values and entries list elements before names", () => {
  const object = { b: 1, 3: 2, 1: 3, gone: 4, [Symbol("s")]: 5 };
  delete object.gone;
  Object.defineProperty(object, "hidden", { value: 6 });
  assertEqual(
    [Object.keys(object), Object.values(object)],
    [
      ["1", "3", "b"],
      [3, 2, 1],
    ],
  );
  assertEqual(Object.entries(Object.assign([7], { 2: 8, x: 9 })).join(";"), "0,7;2,8;x,9");
  const changing = {
    0: 1,
    get a() {
      return delete this.b;
    },
    b: 2,
  };
  assertEqual(Object.values(changing), [1, true]);
});

test("a typed array that shrinks while it is listed gives undefined", () => {
  const buffer = new ArrayBuffer(3, { maxByteLength: 3 });
  const bytes = new Uint8Array(buffer).fill(5);
  assertEqual(bytes.join({ toString: () => (buffer.resize(2), "+") }), "5+5+");
  Object.defineProperty(bytes, "length", { value: 3 });
  assertEqual(Array.of.apply(null, bytes), [5, 5, undefined]);
});
