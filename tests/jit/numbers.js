test("int32 arithmetic is unboxed, and overflows into doubles", () => {
  function add(a, b) { return a + b; }
  const { all } = compile(add, 1, 2);
  assertHas(all, "Int32AddChecked");
  assertLacks(all, "Call");
  assertEqual(add(2147483647, 1), 2147483648);
  assertEqual(add("a", 1), "a1");
});

test("a product that is -0 is not taken for 0", () => {
  function multiply(a, b) { return a * b; }
  assertHas(compile(multiply, 2, 3).all, "Int32MultiplyChecked");
  assertEqual(multiply(0, -3), -0);
});

test("a double stays unboxed around a loop", () => {
  function total(start, count) {
    let sum = start;
    for (let i = 0; i < count; i++) sum = sum * 0.5 + 1;
    return sum;
  }
  const { loops } = compile(total, 0.5, 3);
  assertHas(loops, /Phi.*float64/);
  assertLacks(loops, "Box", "Unbox");
  assertEqual(total("kept", 0), "kept");
  assertEqual(total("2", 1), 2);
});

test("a truncated sum needs no overflow check", () => {
  function wrap(a, b, c) { return (a + b + c * 3) | 0; }
  assertLacks(compile(wrap, 1, 2, 3).all, "Checked", "Float64");
  assertEqual(wrap(2147483647, 2147483647, 2147483647), 2147483643);
});

test("a sum that has overflowed is truncated without doubles", () => {
  function wrap(a, b) { return (a + b) | 0; }
  assertLacks(compile(wrap, 2147483647, 5).all, "Checked", "Float64");
  assertEqual(wrap(0.5, 0.5), 1);
});

test("a truncated product that would round keeps its rounding", () => {
  function product(a, b) { return (a * b) | 0; }
  compile(product, 3, 4);
  assertEqual(product(2147483647, 2147483647), 0);
});

test("a quotient is truncated only after what is added to it", () => {
  function halves(a, b) { return (a / 2 + b / 2) | 0; }
  compile(halves, 2, 4);
  assertEqual(halves(1, 1), 1);
});

test("a counter below a length needs no overflow or bounds check", () => {
  function total(array) {
    let sum = 0;
    for (let i = 0; i < array.length; i++) sum ^= array[i];
    return sum;
  }
  assertLacks(compile(total, [1, 2, 4]).loops, "Checked", "out of bounds");
  assertEqual(total([1, 2]), 3);
});

test("a counter that can reach the length keeps its bounds check", () => {
  function last(array, end) {
    let value;
    for (let i = 0; i <= end; i++) value = array[i];
    return value;
  }
  assertHas(compile(last, [1, 2, 3], 2).loops, "out of bounds");
  assertEqual(last([1, 2, 3], 3), undefined);
});

test("Math functions are expanded, until they are replaced", () => {
  function shape(x) { return Math.max(Math.floor(x), Math.abs(-3)); }
  assertLacks(compile(shape, 4.5).all, "Call");
  const { floor } = Math;
  Math.floor = () => 100;
  assertEqual(shape(4.5), 100);
  Math.floor = floor;
  compile(shape, 4.5);
  assertEqual(shape(NaN), NaN);
});

test("a NaN from a typed array cannot pass for another value", () => {
  const doubles = new Float64Array(1);
  function read() { return [doubles[0]]; }
  compile(read);
  new Uint32Array(doubles.buffer).fill(0xffffffff);
  assertEqual(read(), [NaN]);
});

test("what is folded on the word of a check keeps the check", () => {
  const twins = [
    [(a, b) => Math.floor(a / b) | 0, [-1, 2], -1],
    [(a, b) => Number.isInteger(a / b), [1, 2], false],
    [(a, b) => { const rest = a % b; return [rest === rest, rest | 0]; }, [1, 0], [false, 0]],
    [(a, b) => a + b <= 2147483647, [2147483647, 1], false],
    [(a) => a >>> 0 <= 2147483647, [-1], false],
  ];
  for (const [source, surprise, expected] of twins) {
    const run = (0, eval)(`const run = ${source}; run`);
    compile(run, 4, 2);
    assertEqual(run(...surprise), expected, String(source));
  }
});
