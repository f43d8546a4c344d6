// Built-in functions that the compiler expands in place.
let copies = 0;
const fresh = (source) => (0, eval)(`(${source}) // ${copies++}`);

for (const type of ["Int8", "Uint8", "Int16", "Uint16", "Int32", "Uint32", "Float32", "Float64"]) {
  test(`a data view's ${type} is accessed without a call, in either byte order`, () => {
    const size = globalThis[`${type}Array`].BYTES_PER_ELEMENT;
    const exchange = fresh(`function exchange(view, offset, value, isLittle) {
      view.set${type}(offset, value, isLittle);
      view.set${type}(16, 3, !isLittle);
      return [view.get${type}(offset), view.get${type}(offset, true), view.get${type}(1) === 7];
    }`);
    const reference = (view, offset, value, isLittle) => {
      const call = (name, ...rest) => Reflect.apply(DataView.prototype[name + type], view, rest);
      call("set", offset, value, isLittle);
      call("set", 16, 3, !isLittle);
      return [call("get", offset), call("get", offset, true), call("get", 1) === 7];
    };
    const view = new DataView(new ArrayBuffer(26), 2);
    assertLacks(compile(exchange, view, 1, 7, false).all, "Call");
    const twin = new DataView(view.buffer.slice(), 2);
    for (const value of [7, -2, 0x1234, 0x80818283, 1.5, -1e30, NaN]) {
      for (const isLittle of [false, true, undefined, "yes"]) {
        for (const offset of [0, 1, 24 - size]) {
          assertEqual(exchange(view, offset, value, isLittle), reference(twin, offset, value, isLittle));
          assertEqual([...new Uint8Array(view.buffer)], [...new Uint8Array(twin.buffer)]);
        }
      }
    }
    for (const offset of [25 - size, -1]) assertThrows(RangeError, () => exchange(view, offset, 1));
    view.buffer.transfer();
    assertThrows(TypeError, () => exchange(view, 0, 1));
  });
}

test("a NaN from a data view cannot pass for another value", () => {
  const view = new DataView(new Uint8Array(8).fill(0xff).buffer);
  function read() { return [view.getFloat64(0), view.getFloat32(0)]; }
  compile(read);
  assertEqual(read(), [NaN, NaN]);
});

test("`has` and `get` share one search, which a change in between repeats", () => {
  function lookUp(map, key) { return map.has(key) ? map.get(key) : map.size; }
  assertEqual(compile(lookUp, new Map([[1, 2]]), 1).all.match(/Call\S*/g), ["CallHelper[find_entry]"]);
  assertEqual([lookUp(new Map([[0, "zero"]]), -0), lookUp(new Map([[1, 2]]), "1")], ["zero", 1]);

  function replace(map, alias, key) { return [map.get(key), alias.set(key, 5).size, map.get(key)]; }
  assertLacks(compile(replace, new Map(), new Map(), 1).all, /Call\[/);
  const map = new Map();
  assertEqual(replace(map, map, 1), [undefined, 1, 5]);
  assertThrows(TypeError, () => replace(Object.create(Map.prototype), map, 1));
});

test("a set is searched again after `delete`, and is no map", () => {
  function toggle(set, key) { return [set.add(key).has(key), set.delete(key), set.has(key), set.size]; }
  assertHas(compile(toggle, new Set(), 1).all, "find_entry", "insert_entry");
  assertEqual(toggle(new Set([2]), NaN), [true, true, false, 1]);
  assertThrows(TypeError, () => toggle(Object.setPrototypeOf(new Map(), Set.prototype), 1));
});

test("`at` reads an element in place", () => {
  function pick(array, index) { return array.at(index); }
  assertLacks(compile(pick, [1, 2, 3], -1).all, "Call");
  const holey = [1, 2, 3];
  delete holey[1];
  assertEqual([0, -1, -3, -4, 3, 1, 0.5, "2"].map((index) => pick(holey, index)), [1, 3, 1, undefined, undefined, undefined, 1, 3]);
});

test("`codePointAt` reads a code unit in place, until it meets a surrogate pair", () => {
  function pointAt(text, index) { return text.codePointAt(index); }
  assertLacks(compile(pointAt, "abc", 1).all, "Call");
  for (let round = 0; round < 3000; round++) {
    assertEqual([0, 1, 2, 3].map((index) => pointAt("é😀", index)), [0xe9, 0x1f600, 0xde00, undefined]);
  }
});

test("`isFinite` is a comparison", () => {
  function finite(value) { return [Number.isFinite(value), isFinite(value)]; }
  assertLacks(compile(finite, 1.5).all, "Call");
  assertEqual([1e308, -Infinity, NaN, "1"].flatMap(finite), [true, true, false, false, false, false, false, true]);
});

test("a random number is not drawn again when it leads to code that has never run", () => {
  function draw(chance) { return chance * 2 > Math.random() ? chance + 1 : null; }
  const isExit = (event) =>
    event.kind === "deoptimized" && event.function === "draw" && event.reason !== "stress";
  compile(draw, 1e-300);
  hunchInternals.events();
  // Only a hit makes it leave.
  while (Reflect.apply(draw, undefined, [0.001]) === null) {
    assert(!hunchInternals.events().some(isExit), "a hit was lost");
  }
});

test("a push of several makes room in compiled code", () => {
  function add(array, i) { return array.push(i, -i, `${i}`); }
  assertHas(compile(add, [], 1).all, "make_room");
  const array = [];
  for (let i = 1; i <= 3000; i++) assertEqual(add(array, i), 3 * i);
  assertEqual(array, Array.from({ length: 3000 }, (_, i) => [i + 1, -i - 1, `${i + 1}`]).flat());
  assertThrows(TypeError, () => add(Object.freeze([1]), 1));
});
