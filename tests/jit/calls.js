// flags: --expose-test262
function twice(n) { return n * 2; }

test("a global function is inlined unguarded, and redefining it reaches a live frame", () => {
  const hooks = [];
  function run(count) {
    let sum = 0;
    for (let i = 0; i < count; i++) {
      sum += twice(i);
      "a".replace("a", hooks[i] ?? "");
    }
    return sum;
  }
  assertLacks(compile(run, 4).all, "call target");
  assert(eventsOf("inlined").includes("twice"));
  hooks[1] = () => { globalThis.twice = (n) => n * 100; };
  assertEqual(run(4), 502);
  hooks.length = 0;
  assertLacks(compile(run, 4).all, "call target");
});

test("a closure variable is a constant until it is assigned", () => {
  let step = (n) => n + 1;
  function run(n) { return step(n); }
  assertLacks(compile(run, 1).all, "Load", "Call");
  step = (n) => n + 2;
  assertEqual(run(1), 3);
  assertLacks(compile(run, 1).all, "Load", "Call");
});

test("a variable that keeps changing settles as a load", () => {
  let step = 0;
  function run() { return step; }
  assertSettles(run, (i) => { step = i + 1; assertEqual(Reflect.apply(run, undefined, []), i + 1); });
});

test("a second closure gets its own variables", () => {
  const make = (value) => function get() { return value; };
  const first = make(1);
  assertLacks(compile(first).all, "Load");
  assertEqual([make(2)(), first()], [2, 1]);
});

for (const [name, evaluate] of [["evalled", eval], ["scripted", $262.evalScript]]) {
  test(`evaluating the source of a function again keeps its callers (${name})`, () => {
    const source = `function ${name}(n) { return n + 1; }`;
    for (let i = 0; i < 3; i++) evaluate(source);
    const run = Function(`return function run(n) { return ${name}(n); }`)();
    assertLacks(compile(run, 1).all, /Call\[/);
    for (let i = 0; i < 100; i++) evaluate(source);
    // Full collections empty the cache of code.
    if (testMode !== "stress-gc" && testMode !== "stress-slices") assert(hunchInternals.isCompiled(run));
    evaluate(`function ${name}(n) { return n - 1; }`);
    assertEqual(run(1), 0);
  });
}

test("recursion is inlined a few levels, and braces make no difference", () => {
  const graphs = ["{ return 1; }", "return 1;"].map((branch) => {
    const fib = (0, eval)(`(function fib(n) { if (n < 2) ${branch} return fib(n - 1) + fib(n - 2); })`);
    return compile(fib, 8).all;
  });
  assertHas(graphs[0], /function [1-9]/, /Call\[self\]/);
  assertEqual(graphs[0], graphs[1]);
});

test("a message to a class costs nothing", () => {
  class Mixer { static mix(a, b) { return a ^ b; } }
  function run(a) { return Mixer.mix(a, 5); }
  assertLacks(compile(run, 1).all, "Load", "Call", "HasShape");
  Mixer.mix = () => "replaced";
  assertEqual(run(1), "replaced");
});

test("inlined frames are rebuilt with their arguments, and show in stack traces", () => {
  function innermost(a) { return a.x + arguments.length; }
  function middle() { return innermost.apply(this, arguments); }
  function outermost(a) { return middle(a, 2, 3) + 1; }
  assertLacks(compile(outermost, { x: 1 }).all, "Call", "Allocate");
  assertEqual(outermost({ y: 0, x: 0.5 }), 4.5);
  const { stack } = assertThrows(TypeError, () => outermost(null));
  assertEqual(stack.match(/innermost|middle|outermost/g), ["innermost", "middle", "outermost"]);
});

test("a constructor's result is chosen rightly after it deoptimizes", () => {
  function Box(value) { this.value = value + 1; if (typeof value === "string") return [value]; }
  function make(value) { return new Box(value); }
  assertLacks(compile(make, 1).all, "Call");
  assertEqual([make(0.5).value, make("a")], [1.5, ["a"]]);
});

test("a handler that runs is compiled", () => {
  function fail(n) { if (n & 1) throw n; return 0; }
  function run(n) { try { return fail(n); } catch (thrown) { return thrown; } }
  compile(run, 2);
  assertSettles(run, (i) => assertEqual(Reflect.apply(run, undefined, [i]), i & 1 ? i : 0));
});

test("a hot loop is entered in the middle of a nest, and left again", () => {
  hunchInternals.events();
  let sum = 0;
  for (let i = 0; i < 3; i++) {
    for (let j = 0; j < 20000; j++) sum += i === 2 && j === 19999 ? 0.5 : 1;
  }
  assertEqual(sum, 59999.5);
  assert(eventsOf("compiled").some((reason) => reason.includes("from a loop")));
});

test("runaway recursion in compiled code is a RangeError", () => {
  function descend(n) { return n === 0 ? 0 : descend(n - 1) + 1; }
  compile(descend, 10);
  assertEqual(descend(10000), 10000);
  assertThrows(RangeError, () => descend(-1));
});

test("a generator is compiled", () => {
  function* count(limit) { for (let i = 0; i < limit; i++) yield i; }
  assertEqual([...count(20000)].length, 20000);
  assertSettles(count, () => assertEqual([...count(3)], [0, 1, 2]));
});

test("functions that are made from one text again and again come to share their code", () => {
  const text = `${"a += 1; ".repeat(1000)} return [a, this.id, arguments.callee];`;
  const copies = Array.from({ length: 100 }, () => Function("a", text));
  const last = copies.at(-1);
  for (let i = 0; !hunchInternals.isCompiled(last); i++) {
    assert(i < 1e6, "it was never compiled");
    Reflect.apply(last, {}, [i]);
  }
  assertEqual([1, 98].map((index) => hunchInternals.isCompiled(copies[index])), [false, true]);
  copies.forEach((copy, id) => {
    const [sum, own, callee] = copy.call({ id }, id);
    assertEqual([sum, own, callee === copy], [id + 1000, id, true]);
  });
});
