// A failure is counted against the guess that failed, and against no other.
const callDirectly = (fn, ...args) => Reflect.apply(fn, undefined, args);

test("the report says which guess was given up", () => {
  function root(x) { return Math.floor(x); }
  compile(root, 4);
  hunchInternals.events();
  for (let i = 0; hunchInternals.isCompiled(root); i++) callDirectly(root, 1e10);
  assertEqual(eventsOf("invalidated"), [
    "a result that is no int32; no longer guessing that the arguments and the result are int32s",
  ]);
  assertLacks(compile(root, 1e10).all, "Call", "Int32Checked");
});

test("a loop's guess at its entry costs its first instruction nothing", () => {
  function total(sum, counter) {
    while (counter.left-- > 0) sum = (sum + 1) | 0;
    return sum;
  }
  assertSettles(total, (i) => callDirectly(total, i % 50 ? 0 : "text", { left: i % 50 ? 3 : 0 }));
  assertLacks(compile(total).all, "CallHelper");
});

test("a new target does not cost a built-in its guess at int32s", () => {
  const functions = { larger: Math.max };
  function pick(a, b) { return (0, functions.larger)(a, b); }
  compile(pick, 1, 2);
  functions.larger = Math.min;
  assertSettles(pick, () => assertEqual(callDirectly(pick, 1, 2), 1));
  assertLacks(compile(pick).all, "Float64");
});

test("one new shape counts once, however many callers have inlined the site", () => {
  const idOf = (object) => object.id;
  const callers = Array.from({ length: 6 }, (_, i) => (0, eval)(`(idOf) => function caller${i}(object) { return idOf(object); }`)(idOf));
  for (const caller of callers) compile(caller, { id: 1 });
  for (const caller of callers) {
    while (hunchInternals.isCompiled(caller)) assertEqual(callDirectly(caller, { other: 0, id: 2 }), 2);
  }
  assertLacks(compile(callers[0], { id: 1 }).all, "CallHelper");
});

test("a guess that the interpreter learns nothing from is given up too", () => {
  function half(a) { return (a * 0.5) % 4; }
  function at(array, a) { return array[a * 0.5]; }
  assertSettles(half, (i) => assertEqual(callDirectly(half, i % 40 ? 2 : -8), i % 40 ? 1 : -0));
  assertSettles(at, (i) => assertEqual(callDirectly(at, [5, 6], i % 40 ? 2 : 1), i % 40 ? 6 : undefined));
});

test("a function whose loop was compiled first is compiled too, whatever its rhythm", () => {
  for (let turns = 1; turns <= 8; turns++) {
    const spin = new Function("turns", "let n = 0; while (n < turns) n++; return n;");
    callDirectly(spin, 1e4);
    assertSettles(spin, () => assertEqual(callDirectly(spin, turns), turns));
  }
});
