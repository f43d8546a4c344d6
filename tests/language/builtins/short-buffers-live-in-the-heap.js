// flags: --expose-test262
// A buffer of up to 512 bytes has them in the heap, which no script can tell.

const lengths = [0, 1, 511, 512, 513];

test("new bytes are zeros, and a view alone keeps them and its own properties", () => {
  class Tagged extends Uint8Array {
    tag = [this.length];
  }
  const views = [];
  for (let round = 1; round <= 20; round++) {
    for (const length of lengths) {
      const bytes = new Tagged(length);
      assertEqual(bytes.findIndex((byte) => byte !== 0), -1);
      bytes.fill(round);
      if (round % 2 === 0) views.push([bytes.subarray(length >> 1), round]);
    }
    $262.gc();
  }
  for (const [view, round] of views) {
    assertEqual([view.findIndex((byte) => byte !== round), view.tag], [-1, [view.length]]);
  }
});

test("a transfer between any two lengths keeps the bytes, and detaches", () => {
  for (const from of lengths) {
    for (const to of lengths) {
      const old = new Uint8Array(from).fill(1);
      const moved = new Uint8Array(old.buffer.transfer(to));
      assertEqual([old.length, old.buffer.detached, moved.buffer.detached], [0, true, false]);
      assertEqual([moved.length, moved.reduce((sum, byte) => sum + byte, 0)], [to, Math.min(from, to)]);
    }
  }
});

test("a transfer that fails leaves the buffer", () => {
  const bytes = Uint8Array.of(7);
  assertThrows(RangeError, () => bytes.buffer.transfer(2 ** 50));
  assertEqual(bytes[0], 7);
});
