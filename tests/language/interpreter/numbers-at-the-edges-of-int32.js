// Each operator is warmed on small integers, and then given the operands at which int32 fails.
const max = 2147483647;
const min = -2147483648;
const cases = {
  "a + b": [[max, 1, 2147483648], [min, -1, -2147483649], [0.5, 0.5, 1], ["1", 2, "12"]],
  "a - b": [[min, 1, -2147483649], [0, min, 2147483648], [0, 0, 0]],
  "a * b": [[0, -1, -0], [-1, 0, -0], [65536, 65536, 4294967296], [min, -1, 2147483648]],
  "a / b": [[0, -1, -0], [1, 0, Infinity], [0, 0, NaN], [min, -1, 2147483648], [1, 2, 0.5]],
  "a % b": [[-4, 2, -0], [1, 0, NaN], [min, -1, -0], [5, -3, 2], [-5, 3, -2], [5.5, 2, 1.5]],
  "a ** b": [[2, 31, 2147483648], [2, -1, 0.5]],
  "a >>> b": [[-1, 0, 4294967295], [-1, 32, 4294967295], [-1, 1, max]],
  "a << b": [[1, 31, min], [1, 33, 2], [4294967297, 1, 2]],
  "a | b": [[2 ** 53, 1, 1], [-1.9, 0, -1], [NaN, 0, 0], [2147483648, 0, min], [1e21, 0, -559939584]],
  "-a": [[0, 0, -0], [min, 0, 2147483648], [-0, 0, 0]],
  "++a": [[max, 0, 2147483648], [1n, 0, 2n]],
  "--a": [[min, 0, -2147483649]],
  "a === b": [[0, -0, true], [NaN, NaN, false], [1, 0.5 + 0.5, true], [1n, 1n, true]],
  "!(a < b)": [[NaN, 1, true], [undefined, 1, true], ["10", "9", false]],
  "[7, 8][a]": [[-0, 0, 7], [0.5 + 0.5, 0, 8], [-1, 0, undefined], [0.5, 0, undefined]],
};

for (const [expression, rows] of Object.entries(cases)) {
  test(expression, () => {
    for (const [a, b, expected] of rows) {
      const operate = new Function("a", "b", `return ${expression}`);
      for (let i = 0; i < 3; i++) operate(1, 1);
      assertEqual(operate(a, b), expected, `with ${a} and ${b}`);
    }
  });
}

test("a switch takes whole doubles and negative zero", () => {
  function name(value) {
    switch (value) {
      case 0: return "zero";
      case 1: return "one";
      case 2: return "two";
      case 3: return "three";
      case 4: return "four";
      default: return "other";
    }
  }
  let half = 0.5;
  const values = [-0, half + half, half, "1", min, 4];
  assertEqual(values.map(name), ["zero", "one", "other", "other", "other", "four"]);
});

test("any NaN in a buffer is just NaN", () => {
  const bytes = new Uint8Array(8).fill(255);
  assertEqual(new Float64Array(bytes.buffer)[0], NaN);
  assertEqual(new Float32Array(bytes.buffer)[0], NaN);
  assertEqual(new Uint32Array(bytes.buffer)[0], 4294967295);
});
