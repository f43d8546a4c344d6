// BigInts that compiled code keeps in words, and what happens when they stop fitting.

const EDGES = [0n, 1n, 255n, 2n ** 31n, 2n ** 63n - 1n, 2n ** 63n, 2n ** 64n - 1n];
const WIDE = [-1n, -(2n ** 63n), -(2n ** 63n) - 1n, 2n ** 64n, -(2n ** 64n), 2n ** 128n - 1n];
const LONG = [2n ** 128n, -(3n ** 200n)];

let serial = 0;
const fresh = (names, body) => Function(`return function code${serial++}(${names}) { ${body} }`)();

// Each is compiled as it stands, and again with every operator done by the runtime.
const EXPRESSIONS = [
  "op(a, +, b)", "op(a, -, b)", "op(a, *, b)", "op(a, &, b)", "op(a, |, b)", "op(a, ^, b)",
  "op(a, <<, 13n)", "op(a, >>, 7n)", "op(a, >>, 63n)", "op(a, >>, 64n)", "op(a, <<, -3n)",
  "op(op(a, *, b), &, 0xffffffffffffffffn)",
  "op(op(a, *, b), >>, 32n)",
  "op(op(a, &, 0xffffffffn), *, op(b, &, 0xffffffffn))",
  "op(op(a, &, 0x1ffffffffn), *, op(b, &, 0xffffffffn))",
  "op(op(a, &, 0xffn), -, op(b, &, 0xffffn))",
  "op(op(op(a, &, 0xffn), -, 300n), >>, 3n)",
  "op(op(op(a, &, 0x7fffffffffffffffn), ^, -1n), -, 1n)",
  "op(op(op(a, &, 0x7fffffffn), ^, -1n), *, op(op(b, &, 0xffffffffn), ^, -1n))",
  "op(op(op(a, &, 0xffn), ^, -1n), &, op(b, |, -2n))",
  "op(op(a, &, 0xffn), <<, op(64n, -, 8n))",
  "op(op(a, &, 0x1ffn), <<, 56n)",
];
const inPlace = (text) =>
  text.includes("op(") ? inPlace(text.replace(/op\(([^(),]+), ([^ ,]+), ([^(),]+)\)/, "‹$1 $2 $3›")) : text.replaceAll("‹", "(").replaceAll("›", ")");
const byRuntime = (text) => text.replace(/, ([-+*&|^]|<<|>>),/g, ', "$1",');
const operators = new Map();
function op(left, name, right) {
  if (!operators.has(name)) {
    operators.set(name, Function("a", "b", `return a ${name} b`));
    operators.get(name)(1, 1); // it is no longer for BigInts alone
  }
  return Reflect.apply(operators.get(name), undefined, [left, right]);
}
const wrap = (bits, value) => op(op(value, "%", 2n ** bits) + 2n ** bits, "%", 2n ** bits);
const wrapSigned = (bits, value) => wrap(bits, op(value, "+", 2n ** (bits - 1n))) - 2n ** (bits - 1n);

const USES = {
  "@": (value) => value,
  "BigInt.asUintN(64, @)": (value) => wrap(64n, value),
  "BigInt.asIntN(64, @)": (value) => wrapSigned(64n, value),
  "Number(BigInt.asIntN(32, @))": (value) => +`${wrapSigned(32n, value)}`,
  "Number(BigInt.asUintN(63, @))": (value) => +`${wrap(63n, value)}`,
  "Number(@)": (value) => +`${value}`,
  "-@": (value) => op(0n, "-", value),
  "~@": (value) => op(-1n, "-", value),
};

EXPRESSIONS.forEach((expression, index) => {
  test(inPlace(expression), () => {
    const expected = Function("op", "a", "b", `return ${byRuntime(expression)}`);
    const uses = Object.entries(USES).filter((_, i) => i === 0 || i % 4 === index % 4);
    for (const [use, finish] of uses) {
      for (const values of [EDGES, WIDE, LONG]) {
        const code = fresh("a, b", `return ${use.replace("@", inPlace(expression))}`);
        compile(code, values[0], values[1]);
        values.forEach((a, i) => {
          for (const b of [a, values.at(i - 1), EDGES.at(i - 2)]) {
            assertEqual(code(a, b), finish(expected(op, a, b)));
          }
        });
      }
    }
  });
});

test("operands that stop being short, or BigInts, in compiled code", () => {
  for (const odd of [...WIDE, ...LONG]) {
    const mix = fresh("a", "return (a >> 3n) ^ (a + 1n)");
    compile(mix, 5n);
    assertEqual(mix(odd), op(op(odd, ">>", 3n), "^", op(odd, "+", 1n)));
  }
  const square = (a) => a * a;
  compile(square, 5n);
  assertEqual([square(3), square("4"), square(Object(6n))], [9, 16, 36n]);
  const low = (a) => BigInt.asUintN(8, a);
  compile(low, 5n);
  assertEqual([low(-(3n ** 200n)), low("257"), low(true)], [wrap(8n, -(3n ** 200n)), 1n, 1n]);
  assertThrows(TypeError, () => low(1));
  const convert = (a) => BigInt(a);
  compile(convert, 5);
  assertEqual([convert(-(2 ** 31)), convert(2 ** 40), convert(-0), convert("7")], [-(2n ** 31n), 2n ** 40n, 0n, 7n]);
  assertThrows(RangeError, () => convert(0.5));
});

test("a fraction throws although nothing uses the BigInt", () => {
  function divides(a, b) { try { BigInt(a / b); return true; } catch { return false; } }
  compile(divides, 6, 2);
  assertEqual([divides(3, 2), divides(1, 0)], [false, false]);
  function remainder(a, b) { const rest = a % b; BigInt(rest); return rest | 0; }
  compile(remainder, 7, 2);
  assertThrows(RangeError, () => remainder(1, 0));
});

test("one that was never made is made for the interpreter", () => {
  for (const number of [0, -1, 2 ** 31 - 1, -(2 ** 31)]) {
    const scale = fresh("n, extra", "const big = BigInt(n) << 32n; return [extra + 1, big]");
    compile(scale, 1, 1);
    assertEqual(scale(number, "!"), ["!1", BigInt(number * 2 ** 32)]);
  }
});

test("zero is zero however it is made", () => {
  const make = (a) => (a & 0xffn) - (a & 0xffn);
  compile(make, 7n);
  assertEqual([make(9n) === 0n, !make(9n), `${make(9n)}`, new Set([0n]).has(make(9n))], [true, true, "0", true]);
  const after = (a) => { a++; return a; };
  compile(after, 1n);
  assertEqual(after(10n ** 40n - 10n ** 40n), 1n);
});

test("typed arrays and data views", () => {
  const signed = new BigInt64Array(2);
  const unsigned = new BigUint64Array(signed.buffer);
  const view = new DataView(signed.buffer);
  const pass = (value) => {
    signed[0] = value;
    view.setBigInt64(8, value);
    return [signed[0], unsigned[0], view.getBigUint64(8), view.getBigInt64(0, true)];
  };
  compile(pass, 1n);
  for (const value of [...EDGES, ...WIDE, ...LONG]) {
    const [first, second] = [wrapSigned(64n, value), wrap(64n, value)];
    assertEqual(pass(value), [first, second, second, first]);
  }
  assertEqual(pass("3"), [3n, 3n, 3n, 3n]);
  assertThrows(TypeError, () => pass(3));
  const read = (index) => signed[index];
  compile(read, 0);
  signed.buffer.transfer();
  assertEqual(read(0), undefined);
});

test("a stack trace names a receiver that was never made", () => {
  const { where } = { where() { "use strict"; return new Error().stack.split("\n")[1]; } };
  const call = (number) => where.call(BigInt(number));
  compile(call, 1);
  assertEqual(call(2).trim().split(" ")[1], "BigInt.where");
});
