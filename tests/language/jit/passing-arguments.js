const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9];

function callers(callee) {
  return numbers.map((_, count) =>
    new Function("f", `return () => f(${numbers.slice(0, count)});`)(callee),
  );
}

test("missing parameters are undefined, in registers and on the stack", () => {
  const calls = callers((a, b, c, d, e, f, g) => [a, b, c, d, e, f, g]);
  for (let round = 0; round < 4; round++) {
    calls.forEach((call, count) => {
      assertEqual(
        call(),
        numbers.slice(0, 7).map((number) => (number <= count ? number : undefined)),
      );
    });
  }
});

test("the actual arguments are contiguous", () => {
  function viaArguments(a, b) {
    return Array.from(arguments);
  }
  for (const callee of [viaArguments, (...rest) => rest, Array.of, viaArguments.bind(null)]) {
    const calls = callers(callee);
    for (let round = 0; round < 4; round++) {
      calls.forEach((call, count) => assertEqual(call(), numbers.slice(0, count)));
    }
  }
});

test("the actual arguments survive deoptimization", () => {
  function last(first) {
    return [first + 1, arguments[arguments.length - 1], arguments.length];
  }
  for (let i = 0; i < 20; i++) assertEqual(last(i, 0, 0, 0, 0, 9), [i + 1, 9, 6]);
  assertEqual(last("x", 0, 0, 0, 0, 0, 8), ["x1", 8, 7]);
});

test("arguments that change places", () => {
  const rotate = (n, a, b, c, d, e) => (n === 0 ? [a, b, c, d, e] : rotate(n - 1, b, c, d, e, a));
  for (let i = 0; i < 10; i++) assertEqual(rotate(12, 1, 2, 3, 4, 5), [3, 4, 5, 1, 2]);
});

test("more arguments than the native stack holds", () => {
  const count = (...rest) => rest.length;
  for (let i = 0; i < 10; i++) count(i);
  assertEqual(count.apply(null, new Array(200_000)), 200_000);
});

test("calling what is no function", () => {
  const call = (f) => f(1);
  for (const f of [(x) => x, Math.abs, Number, (x) => x * x]) assertEqual(call(f), 1);
  for (const value of [undefined, 1, 1.5, "f", {}]) {
    assertThrows(TypeError, () => call(value), "f is not a function");
  }
});
