let step = 1;
function currentStep() {
  return step;
}

test("every live frame notices a broken assumption", () => {
  let shouldChange = false;
  function descend(depth) {
    if (depth === 0) return shouldChange ? eval("step = 100, 0") : 0;
    const half = depth / 2;
    return descend(depth - 1) + currentStep() + half - half;
  }
  for (let i = 0; i < 10; i++) assertEqual(descend(20), 20);
  shouldChange = true;
  assertEqual(descend(20), 2000);
});

test("an invalidated frame still shows in stack traces, and still catches", () => {
  class Base {
    value() {
      return 1;
    }
  }
  function waitsForCallback(object, callback) {
    const before = object.value();
    try {
      [0].map(callback);
    } catch (error) {
      return [before, object.value(), error.stack.includes("waitsForCallback")];
    }
    return before;
  }
  for (let i = 0; i < 20; i++) waitsForCallback(new Base(), () => {});
  const result = waitsForCallback(new Base(), () => {
    Base.prototype.value = () => 2;
    throw new Error();
  });
  assertEqual(result, [1, 2, true]);
});

test("objects that were never allocated keep their sharing and their cycles", () => {
  function build(number) {
    const inner = { number: number / 2, outer: null };
    const outer = { left: inner, right: inner, flag: number < 5 };
    inner.outer = outer;
    return number < 1000 ? outer.left.number : outer;
  }
  for (let i = 0; i < 20; i++) assertEqual(build(i), i / 2);
  const outer = build(1001);
  assert(outer.left === outer.right && outer.left.outer === outer);
  assertEqual([outer.left.number, outer.flag], [500.5, false]);
});

test("a loop that is left in an inlined callee", () => {
  const add = (a, b) => a + b;
  let total = 0;
  let scaled = 0.5;
  for (let i = 0; i < 3000; i++) {
    total = add(total, i === 2900 ? "!" : i < 2900 ? 1 : "");
    scaled += 0.25;
  }
  assertEqual([total, scaled], ["2900!", 750.5]);
});

test("runaway recursion is a RangeError, and leaves the engine usable", () => {
  const forever = (n) => forever(n + 1) + 1;
  assertThrows(RangeError, () => forever(0));
  const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
  assertEqual(depth(500), 500);
});

test("recursion goes as deep when it passes between the tiers", () => {
  const isEven = (n) => n === 0 || isOdd(n - 1);
  const isOdd = (n) => n !== 0 && isEven(n - 1);
  for (let i = 0; i < 50; i++) isEven(0);
  assert(isEven(10_000));
});
