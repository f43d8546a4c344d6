// A function's first code inlines little. It is compiled again if the calls that it left stay hot.
const WAITS = "mix: that waits for a second compilation, if the call stays hot";

// Too large to be inlined at first, and not at last.
const makeMix = () => Function(`return function mix(a) { ${"a = (a * 3 ^ 5) & 255; ".repeat(12)} return a; }`)();
const mixed = Array.from({ length: 256 }, (_, i) => {
  for (let k = 0; k < 12; k++) i = ((i * 3) ^ 5) & 255;
  return i;
});
const timesCompiled = (name, events) =>
  events.filter((event) => event.kind === "compiled" && event.function === name).length;

// Calls it until a second compilation has inlined `mix`.
function callUntilInlined(round) {
  for (let i = 0; !eventsOf("inlined").includes("mix"); i++) {
    assert(i < 1e4, "mix was never inlined");
    for (let k = 0; k < 100; k++) Reflect.apply(round, undefined, [i + k]);
  }
}

test("a call is counted at first, and inlined once it has stayed hot", () => {
  const mix = makeMix();
  function run(a) { return mix(a) + 1; }
  assertHas(compile(run, 1).all, "CountDown", "Call\\[direct");
  assert(eventsOf("inlining-declined").includes(WAITS));
  hunchInternals.events();
  callUntilInlined((i) => assertEqual(Reflect.apply(run, undefined, [i & 255]), mixed[i & 255] + 1));
  assert(hunchInternals.isCompiled(run));
  assertLacks(compile(run, 1).all, "CountDown", "Call");
});

test("code that has left no call for later is not compiled again", () => {
  const small = (a) => a + 1;
  function plain(a) { return small(a); }
  assertLacks(compile(plain, 1).all, "CountDown");
  hunchInternals.events();
  for (let i = 0; i < 2e5; i++) Reflect.apply(plain, undefined, [i]);
  assertEqual(timesCompiled("plain", hunchInternals.events()), 0);
});

test("nothing is done twice where the count runs out", () => {
  const mix = makeMix();
  let effects = 0;
  const source = { get value() { return effects++ & 255; } };
  function run() { return mix(source.value); }
  compile(run);
  hunchInternals.events();
  callUntilInlined(() => {
    const before = effects;
    assertEqual([Reflect.apply(run, undefined, []), effects], [mixed[before & 255], before + 1]);
  });
});

test("a loop that never returns leaves the first code", () => {
  const mix = makeMix();
  function run(count) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += mix(i & 255);
    return sum;
  }
  assertHas(compile(run, 2).all, "CountDown");
  hunchInternals.events();
  assertEqual(run(256 * 1000), 1000 * mixed.reduce((a, b) => a + b));
  assert(eventsOf("compiled").some((reason) => reason.startsWith("entered from a loop")));
});

test("a frame of replaced code still learns that an assumption is broken", () => {
  const mix = makeMix();
  class Scale { factor() { return 2; } }
  const scale = new Scale();
  const hooks = [];
  function run(a) {
    const result = mix(a);
    "a".replace("a", hooks.pop() ?? "");
    return result * scale.factor();
  }
  assertHas(compile(run, 1).all, "CountDown");
  hunchInternals.events();
  hooks.push(() => {
    callUntilInlined((i) => Reflect.apply(run, undefined, [i & 255]));
    Scale.prototype.factor = () => 10;
  });
  assertEqual(run(1), mixed[1] * 10);
});

test("a broken assumption costs a function its code once, and not its replaced code too", () => {
  const mix = makeMix();
  class Scale { factor() { return 2; } }
  const scale = new Scale();
  function run(a) { return mix(a) * scale.factor(); }
  assertHas(compile(run, 1).all, "CountDown");
  hunchInternals.events();
  callUntilInlined((i) => Reflect.apply(run, undefined, [i & 255]));
  Scale.prototype.factor = () => 10;
  const losses = hunchInternals.events().filter((event) => event.kind === "invalidated" && event.function === "run");
  assertEqual(losses.length, 1);
  assertEqual(run(1), mixed[1] * 10);
});

test("a loop that is entered by itself is compiled again too", () => {
  const mix = makeMix();
  function once() {
    let sum = 0;
    for (let i = 0; i < 256 * 1000; i++) sum += mix(i & 255);
    return sum;
  }
  hunchInternals.events();
  assertEqual(once(), 1000 * mixed.reduce((a, b) => a + b));
  const decisions = hunchInternals.events().filter((event) => event.function === "once" && event.kind.startsWith("inl"));
  assertEqual([decisions[0].reason, decisions.at(-1).reason], [WAITS, "mix"]);
});
