test("other radixes", () => {
  assertEqual((255.5).toString(16), "ff.8");
  assertEqual((-0.1).toString(2), "-0.0001100110011001100110011001100110011001100110011001101");
  assertEqual((1 / 3).toString(3), "0.1");
  assertEqual((-0).toString(2), "0");
  assertEqual(Number.MIN_VALUE.toString(2), "0." + "0".repeat(1073) + "1");
  assertEqual((1e30).toString(7), BigInt(1e30).toString(7));
});

test("fixed numbers of digits", () => {
  assertEqual([0.5, 2.5, -0, -1e-7, 1e21].map((x) => x.toFixed(0)), ["1", "3", "0", "-0", "1e+21"]);
  assertEqual((1.005).toFixed(2), "1.00");
  assertEqual((1e20).toFixed(100).length, 122);
  assertEqual((123.456).toExponential(), "1.23456e+2");
  assertEqual((0.000001234).toPrecision(2), "0.0000012");
});

test("parseInt rounds once", () => {
  assertEqual(parseInt("9007199254740993"), 9007199254740992);
  assertEqual(parseInt("0x200000000000010001"), Number(0x200000000000010001n));
  assertEqual(parseInt("0".repeat(2000) + "12px"), 12);
  assertEqual(parseInt("9".repeat(2000)), Infinity);
  assertEqual([" -0", "0x", "", "[", "\u0131"].map((x) => parseInt(x)), [-0, NaN, NaN, NaN, NaN]);
});

test("parseFloat takes the longest prefix", () => {
  const texts = ["\u00a01.5e", "-.5.5", "1e+2x", "+Infinity!", "- 1", "0x10", "\u0149nfinity"];
  assertEqual(texts.map(parseFloat), [1.5, -0.5, 100, Infinity, NaN, 0, NaN]);
});

test("Math at its edges", () => {
  assertEqual([0.49999999999999994, -0.5, 2.5, 2 ** 52 + 1].map(Math.round), [0, -0, 3, 2 ** 52 + 1]);
  assertEqual([Math.max(-0, 0), Math.min(0, -0), Math.max(NaN, 1), Math.min()], [0, -0, NaN, Infinity]);
  assertEqual([Math.hypot(NaN, Infinity), Math.hypot(-3), Math.hypot(3, 4)], [Infinity, 3, 5]);
  assertEqual([65519, 65520, 2 ** -25, 1.337].map(Math.f16round), [65504, Infinity, 0, 1.3369140625]);
  assertEqual(Math.cbrt(27), 3);
  assertEqual(Math.sumPrecise([1e308, 1e308, 0.1, -1e308, -1e308]), 0.1);
  assertEqual([Math.sumPrecise([]), Math.sumPrecise([1, -1])], [-0, 0]);
});

test("locales", () => {
  assertEqual((1234567.8915).toLocaleString("en-US"), "1,234,567.892");
  assertEqual((10n ** 60n).toLocaleString("de-DE"), "1" + ".000".repeat(20));
  assertThrows(RangeError, () => (1).toLocaleString("not a tag"));
});
