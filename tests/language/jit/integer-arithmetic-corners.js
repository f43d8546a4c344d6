// Each function is warmed on small integers, and must then agree with arithmetic on doubles.
const corners = [0, 1, -1, 2, -2, 7, -7, 8, -8, 65536, 2147483647, -2147483648];

function check(expression) {
  const source = `return ${expression};`;
  // A number that arrives in an object is never speculated on.
  const reference = new Function("a", "b", source);
  const boxed = (number) => ({ valueOf: () => number });
  const compiled = new Function("a", "b", `${source} // compiled`);
  for (let i = 1; i < 6; i++) compiled(i * 56, i === 1 ? 1 : 2);
  for (const a of corners) {
    for (const b of expression.includes("b") ? corners : [0]) {
      assertEqual(compiled(a, b), reference(boxed(a), boxed(b)), `${expression} of ${a}, ${b}`);
    }
  }
}

test("overflow and negative zero leave the operands as they were", () => {
  for (const expression of ["a + b", "a - b", "a + a", "a * b", "a * a", "a * -3", "a * 0", "-a"]) {
    check(expression);
  }
});

test("quotients and remainders", () => {
  for (const divisor of ["b", "7", "8", "-1"]) {
    check(`a / ${divisor}`);
    check(`a % ${divisor}`);
    check(`(a / ${divisor}) | 0`);
    check(`(a % ${divisor}) | 0`);
    check(`((a >>> 0) / (${divisor} >>> 0)) | 0`);
    check(`((a >>> 0) % (${divisor} >>> 0)) | 0`);
  }
});

test("shifts", () => {
  for (const expression of ["a << b", "a >> b", "a >>> b", "a >>> 0", "a << 33"]) check(expression);
});
