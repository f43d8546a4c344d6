test("text to number", () => {
  const cases = [
    ["", 0],
    [" \u2028\ufeff12\n", 12],
    ["-0", -0],
    ["010", 10],
    ["+.5e1", 5],
    ["-Infinity", -Infinity],
    ["0b101", 5],
    ["0O17", 15],
    ["0x20000000000001", 2 ** 53],
    ["0x200000000000010000000001", (2 ** 53 + 2) * 2 ** 40],
    ["12345678901234567890", 12345678901234567000],
  ];
  for (const [text, number] of cases) assertEqual(+text, number, text);
  for (const text of ["0x", "-0x1", "0b2", "1e", ".", "1 2", "+ 1", "infinity", "1_0", "\u0131"]) {
    assertEqual(+text, NaN, text);
  }
});

test("number to text", () => {
  const numbers = [-0, 1e21, 1e-7, 0.1, -(2 ** 53), 1e20, -1.2345678901234567e-6, NaN];
  assertEqual(
    numbers.join(" "),
    "0 1e+21 1e-7 0.1 -9007199254740992 100000000000000000000 -0.0000012345678901234567 NaN",
  );
});

test("number to int32", () => {
  const numbers = [2 ** 31, -1.9, 2 ** 63 + 2 ** 11, -(2 ** 83 + 2 ** 31), 2 ** 84, Infinity, NaN];
  assertEqual(
    numbers.map((number) => number | 0),
    [-(2 ** 31), -1, 2048, -(2 ** 31), 0, 0, 0],
  );
});

test("remainders and powers", () => {
  const remainder = (a, b) => a % b;
  const power = (a, b) => a ** b;
  assertEqual([remainder(2 ** 53, 10), remainder(-4, 2), remainder(5.5, 2)], [2, -0, 1.5]);
  assertEqual([power(1, NaN), power(-1, Infinity), power(NaN, 0)], [NaN, NaN, 1]);
});

test("texts of more digits than a number can depend on", () => {
  const zeros = "0".repeat(2000);
  const halfway = "9007199254740993";
  const cases = [
    [`${halfway}.${zeros}`, 2 ** 53],
    [`${halfway}.${zeros}1`, 2 ** 53 + 2],
    [`-${halfway}${zeros}1e-2001`, -(2 ** 53) - 2],
    [`0.${zeros}15E+2001`, 1.5],
    [`1e${zeros}2`, 100],
    [`1e-1${zeros}`, 0],
    [`1${zeros}`, Infinity],
    [`-0.${zeros}`, -0],
  ];
  for (const [text, number] of cases) {
    assertEqual([+text, JSON.parse(text), parseFloat(text + "e+€")], [number, number, number]);
    assertEqual(+(text + "x"), NaN);
  }
  assertEqual([+`+${zeros}7.`, +`.${zeros}`, parseInt(zeros + "12"), +`-.e${zeros}`], [7, 0, 12, NaN]);
  assertEqual([parseFloat(`-Infinity${zeros}`), +`Infinity${zeros}`], [-Infinity, NaN]);
});
