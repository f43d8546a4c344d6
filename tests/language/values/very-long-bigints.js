// Past 2^20 bits or so, the work is done in pieces. Remainders by a small prime are not.
const prime = 1_000_000_007n;
const [long, shorter] = [3n ** 1_400_000n + 12345n, 7n ** 400_000n];

test("products", () => {
  assertEqual((-long * shorter) % prime, -((long % prime) * (shorter % prime)) % prime);
});

test("quotients and remainders", () => {
  const ones = (1n << 1_100_000n) - 1n;
  for (const divisor of [shorter, ones, 7n ** 3000n]) {
    const product = long * divisor;
    assert((product - 1n) / -divisor === 1n - long && -(product + 5n) % divisor === -5n);
  }
  assert(long / long === 1n && (long - 1n) % long === long - 1n);
});

test("text", () => {
  const zeros = "0".repeat(350_000);
  const text = `-12${zeros}34`;
  const number = -(12n * 10n ** 350_002n + 34n);
  assert(BigInt(text) === number && String(number) === text);
  assert(BigInt("0x" + long.toString(16)) === long);
});
