// The paths that work on runs of bits must agree with what one element at a time gives.

const kinds = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
];
const numbers = [0, -0, -1, 2.5, 255.5, -129, 65519, 65520, 2 ** 31, 2 ** 64 + 2 ** 12, 6e-8, NaN];

function oneByOne(Kind, source) {
  const array = new Kind(source.length);
  for (let i = 0; i < source.length; i++) array[i] = source[i];
  return [...array];
}

test("conversion between kinds", () => {
  for (const From of kinds) {
    const source = new From(numbers);
    assertEqual([...source], oneByOne(From, numbers));
    for (const To of kinds) assertEqual([...new To(source)], oneByOne(To, source));
  }
});

test("half precision rounds once, to even", () => {
  const halves = new Float16Array([1 + 2 ** -11, 1 + 2 ** -11 + 2 ** -40, 2 ** -25, 65519, 65520]);
  assertEqual([...halves], [1, 1 + 2 ** -10, 0, 65504, Infinity]);
});

test("a source that overlaps its target", () => {
  const words = new Uint16Array(300);
  const bytes = new Uint8Array(words.buffer, 0, 300);
  bytes.forEach((_, i) => (bytes[i] = i));
  words.set(bytes);
  assert(words.every((word, i) => word === i % 256));
});

test("an item that changes its array", () => {
  const make = () => {
    const items = [1, { valueOf: () => (items[2] = 9) }, 3];
    return items;
  };
  assertEqual([...new Int8Array(make())], [1, 9, 3]);
  const target = new Int8Array(3);
  target.set(make());
  assertEqual([...target], [1, 9, 9]);
});

test("searching", () => {
  for (const Kind of kinds) {
    const array = new Kind(numbers);
    const plain = [...array];
    for (const value of [...numbers, 255, "0", 0n]) {
      for (const name of ["includes", "indexOf", "lastIndexOf"]) {
        assertEqual(array[name](value), plain[name](value), `${Kind.name} ${name} ${value}`);
      }
    }
  }
  assertEqual(new BigInt64Array([-1n]).indexOf(2n ** 64n - 1n), -1);
});

test("sorting, short and long", () => {
  const inOrder = (a, b) => a < b || b !== b || Object.is(a, b) || (a === b && Object.is(a, -0));
  for (const Kind of [Int8Array, Uint16Array, Float16Array, Int32Array, Float64Array]) {
    for (const length of [20, 70 * Kind.BYTES_PER_ELEMENT]) {
      const array = new Kind(length).map((_, i) => Math.sin(i) * 30000);
      array.set(numbers);
      new Uint8Array(array.buffer).fill(255, -8);
      const sorted = array.toSorted();
      assert(sorted.every((value, i) => i === 0 || inOrder(sorted[i - 1], value)));
      assert(array.every((value) => sorted.includes(value)));
    }
  }
  assertEqual([...new BigInt64Array([1n, -(2n ** 63n), -1n]).sort()], [-(2n ** 63n), -1n, 1n]);
});

test("any NaN reads as the one NaN", () => {
  const bytes = new Uint8Array(8).fill(255);
  const view = new DataView(bytes.buffer);
  for (const Kind of [Float16Array, Float32Array, Float64Array]) {
    const array = new Kind(bytes.buffer);
    for (let i = 0; i < 500; i++) assert(typeof array[0] === "number");
    assertEqual([array[0], array.at(0), ...new Set(array)], [NaN, NaN, NaN]);
  }
  assertEqual([view.getFloat16(0), view.getFloat32(0), view.getFloat64(0)], [NaN, NaN, NaN]);
});

test("base64 and hexadecimal", () => {
  const bytes = Uint8Array.of(251, 255, 0, 102);
  assertEqual([bytes.toBase64(), bytes.toHex()], ["+/8AZg==", "fbff0066"]);
  assertEqual(bytes.toBase64({ alphabet: "base64url", omitPadding: true }), "-_8AZg");
  assertEqual([...Uint8Array.fromBase64(" +/8A\nZg")], [...bytes]);
  assertEqual(new Uint8Array(4).setFromBase64("AAAAAAAA"), { read: 4, written: 3 });
  assertThrows(SyntaxError, () => Uint8Array.fromHex("0g"), "not a digit");
});

test("sizes past the limit", () => {
  assertThrows(RangeError, () => new ArrayBuffer(2 ** 31), "allocation failed");
  assertThrows(RangeError, () => new Float64Array(2 ** 28), "Invalid typed array length");
});
