// Long arrays and texts are searched by their bytes, which can mislead.
const asDouble = (whole) => new Float64Array([whole + 0.5])[0] - 0.5;

test("a number is found however it is held", () => {
  const numbers = Array.from({ length: 3000 }, (_, i) => (i % 3 ? i : asDouble(i)));
  const wanted = [0, -0, 1, 3, 1023, 1024, 1026, 2999];
  for (const number of wanted) {
    assertEqual([numbers.indexOf(number), numbers.indexOf(asDouble(number))], [number + 0, number + 0]);
    assertEqual([numbers.includes(number, number), numbers.includes(number, number + 1)], [true, false]);
  }
  assertEqual([...numbers, 3, asDouble(4)].indexOf(4, 5), 3001);
  assertEqual([numbers.indexOf(1.5), [...numbers, 1.5].indexOf(1.5)], [-1, 3000]);
  assertEqual([[...numbers, NaN].indexOf(NaN), [...numbers, NaN].includes(NaN)], [-1, true]);
});

test("other values are not taken for the numbers that share half their bits", () => {
  const small = Array.from({ length: 500 }, (_, i) => i % 11);
  for (const value of [null, undefined, true, false, small]) {
    assertEqual([small.indexOf(value), [...small, value].indexOf(value)], [-1, 500]);
  }
  assertEqual([...Array(100).fill(null), 2].indexOf(2), 100);
  assertEqual([small.includes(undefined), small.concat([,]).includes(undefined)], [false, true]);
});

test("wide text", () => {
  const text = "привет мир ab ".repeat(500);
  assertEqual([(text + "приветы").indexOf("приветы"), text.indexOf("приветы")], [text.length, -1]);
  assertEqual((text + "ac").indexOf("ac"), text.length);
  // These bytes hold the needle's, one byte out of step.
  const straddling = "\u0201x".repeat(500) + "\u0100\u0302\u0004";
  assertEqual(straddling.indexOf("\u0201\u0403"), -1);
  assertEqual((straddling + "\u0201\u0403").indexOf("\u0201\u0403"), straddling.length);
});

test("each function keeps its own text", () => {
  const functions = Array.from({ length: 300 }, (_, i) => eval(`() => ${i}`));
  for (let round = 0; round < 2; round++) {
    functions.forEach((each, i) => assertEqual(String(each), `() => ${i}`));
  }
});
