// A loop over a view must notice that its buffer was detached, shrunk or moved.

function sum(array, count, midway) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    if (i === count / 2) midway();
    total += array[i] ?? 1000;
  }
  return total;
}

test("detaching", () => {
  const array = new Int32Array(2000).fill(1);
  for (let i = 0; i < 5; i++) assertEqual(sum(array, 2000, Object), 2000);
  assertEqual(
    sum(array, 2000, () => array.buffer.transfer()),
    1000 + 1000 * 1000,
  );
  assertEqual([array.length, array.byteLength, array.byteOffset], [0, 0, 0]);
});

const constantArray = new Uint8Array(4000);

test("detaching the buffer of a constant", () => {
  let moved;
  for (let i = 0; i < 4000; i++) {
    if (i === 3000) moved = new Uint8Array(constantArray.buffer.transfer());
    constantArray[i] = 7;
  }
  assertEqual([moved[2999], moved[3000], constantArray[0]], [7, 0, undefined]);
});

test("shrinking", () => {
  const buffer = new ArrayBuffer(2000, { maxByteLength: 2000 });
  const tracking = new Uint8Array(buffer).fill(1);
  const fixed = new Uint8Array(buffer, 0, 2000);
  const shrink = () => buffer.resize(1500);
  assertEqual(sum(tracking, 2000, shrink), 1500 + 500 * 1000);
  buffer.resize(2000);
  assertEqual(sum(fixed, 2000, shrink), 1000 + 1000 * 1000);
  buffer.resize(2000);
  assertEqual([fixed[1499], fixed[1500]], [1, 0]);
});

test("growing keeps every view current", () => {
  const buffer = new ArrayBuffer(8, { maxByteLength: 1 << 20 });
  const words = new Uint32Array(buffer);
  const tail = new Uint32Array(buffer, 4);
  const view = new DataView(buffer);
  for (let i = 2; i < 2000; i++) {
    if (i % 50 === 2) buffer.resize(4 * (i + 50));
    words[i] = i;
    new Uint8Array(buffer, 0, 1);
    if (i === 1000) hunchInternals.gc();
    assert(tail[i - 1] === i && view.getUint32(4 * i, true) === i);
  }
});

test("an argument that shrinks the buffer", () => {
  const run = (action) => {
    const buffer = new ArrayBuffer(6, { maxByteLength: 6 });
    const array = new Uint8Array(buffer);
    array.set([1, 2, 3, 4, 5, 6]);
    return action(array, (value) => ({ valueOf: () => (buffer.resize(3), value) }));
  };
  assertEqual(run((array, shrinking) => array.fill(9, shrinking(1))).join(), "1,9,9");
  assertEqual(run((array, shrinking) => array.copyWithin(0, shrinking(1))).join(), "2,3,3");
  assertEqual(run((array, shrinking) => array.slice(shrinking(1))).join(), "2,3,0,0,0");
  assertEqual(run((array, shrinking) => array.with(0, shrinking(9))).join(), "9,2,3,0,0,0");
  assertEqual(run((array, shrinking) => array.sort(() => shrinking(-1))).join(), "6,5,4");
  assert(run((array, shrinking) => array.includes(undefined, shrinking(0))));
  assert(run((array, shrinking) => array.lastIndexOf(5, shrinking(5)) === -1));
  assertThrows(RangeError, () => run((array, shrinking) => Atomics.add(array, 4, shrinking(1))));
});
