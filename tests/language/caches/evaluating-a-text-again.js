// Code is reused for a text that is evaluated again, and nothing may show it.
const twice = (action) => [action(), action()];

test("functions of one text are distinct, and so is their state", () => {
  const make = () => Function("let count = 0; return () => ++count");
  const [first, second] = twice(make);
  assert(first !== second && first.prototype !== second.prototype);
  const counter = first();
  assertEqual([counter(), counter(), second()()], [1, 2, 1]);
});

test("the same text may be split otherwise between parameters and body", () => {
  assertEqual(Function("a", "/*\n) {\n*/ return a")(1), 1);
  assertThrows(SyntaxError, () => Function("a\n) {\n/*", "*/ return a"));
});

test("a function's text is also a script's", () => {
  const text = String(Function("return 1"));
  assertEqual((0, eval)(text), undefined);
  assertEqual(Function("return 1")(), 1);
});

test("each evaluation of a tagged template has its own strings", () => {
  const text = "(() => ((strings) => strings)`a`)()";
  for (const run of [() => eval(text), () => (0, eval)(text), () => Function("return " + text)()]) {
    const [first, second] = twice(run);
    assert(first !== second);
  }
  assertEqual(twice(() => eval("`${1 + 1}`")), ["2", "2"]);
});

test("long texts that differ only in the middle", () => {
  const padding = " ".repeat(2000);
  assertEqual([1, 2, 1].map((digit) => eval(padding + digit + padding)), [1, 2, 1]);
});
