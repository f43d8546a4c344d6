const limb = 1n << 64n;
const samples = [0n, 1n, -1n, limb - 1n, -limb, limb + 5n, -(limb * limb) + 1n, 3n ** 90n];

test("the operators agree with each other", () => {
  for (const a of samples) {
    for (const b of samples) {
      assertEqual(a + b - b, a);
      assertEqual((a & b) + (a | b), a + b);
      assertEqual(a ^ b, (a | b) & ~(a & b));
      assertEqual(a < b, a - b < 0);
      if (b !== 0n) assertEqual((a / b) * b + (a % b), a);
    }
    assertEqual(BigInt(String(a)), a);
    assertEqual((a << 67n) >> 67n, a);
  }
});

test("one limb gives what several do", () => {
  const short = [0n, 1n, 7n, 1n << 63n, limb - 1n].flatMap((number) => [number, -number]);
  const up = (number) => number * limb * limb;
  for (const a of short) {
    for (const b of short) {
      assertEqual([a + b, a - b, a * b].map(up), [up(a) + up(b), up(a) - up(b), up(a) * b]);
      assertEqual([a & b, a | b, a ^ b].map(up), [up(a) & up(b), up(a) | up(b), up(a) ^ up(b)]);
      if (b !== 0n) assertEqual([a / b, up(a % b)], [up(a) / up(b), up(a) % up(b)]);
    }
    for (const count of [0n, 1n, 63n, 64n, 65n]) {
      assertEqual([up(a << count), a >> count], [up(a) << count, up(a) >> (count + 128n)]);
    }
  }
});

test("signs and rounding", () => {
  assertEqual([-7n / 2n, -7n % 2n, -7n >> 1n, -1n >> limb, 5n << -1n], [-3n, -1n, -4n, -1n, 2n]);
  assertEqual((-(limb * limb) + 1n) >> 64n, -limb);
  assertEqual([(-1n) ** (limb + 1n), 0n ** 0n, -0n], [-1n, 1n, 0n]);
  const huge = 1n << 1_000_000n;
  assertEqual([0n ** huge, 1n ** huge, (-1n) ** huge, (-1n) ** (huge - 1n)], [0n, 1n, 1n, -1n]);
});

test("truncation", () => {
  assertEqual([BigInt.asIntN(64, limb - 1n), BigInt.asIntN(8, -129n)], [-1n, 127n]);
  assertEqual([BigInt.asUintN(65, -1n), BigInt.asUintN(64, limb)], [2n * limb - 1n, 0n]);
  assertEqual(BigInt.asIntN(8, -128n), -128n);
});

test("text", () => {
  assertEqual([(-limb).toString(16), (35n).toString(36)], ["-10000000000000000", "z"]);
  assertEqual([BigInt(" 0x00ff "), BigInt(""), BigInt("-012")], [255n, 0n, -12n]);
  for (const text of ["-", "1n", "-0x1", "1.0"]) assertThrows(SyntaxError, () => BigInt(text));
});

test("numbers are compared exactly and rounded to even", () => {
  assert(limb + 1n > 2 ** 64 && limb == 2 ** 64 && 1n < 1.5 && -1n > -1.5 && !(1n >= NaN));
  assertEqual(Number((limb + 2048n) << 64n), 2 ** 128);
  assertEqual(Number(((limb + 2048n) << 64n) + 1n), 2 ** 128 + 2 ** 76);
  assertEqual(BigInt(Number.MAX_VALUE), (2n ** 53n - 1n) << 971n);
});

test("the size is limited", () => {
  assertThrows(RangeError, () => 1n << limb, "BigInt size");
  assertThrows(RangeError, () => 2n ** limb, "BigInt size");
});
