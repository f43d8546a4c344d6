const reasonOf = (promise) => promise.then(() => assert(false, "it was fulfilled"), (reason) => reason);

test("a module is loaded once, from wherever it is asked for", async () => {
  const first = await import("./fixtures/counter.mjs");
  assert(first === (await eval('import("./fixtures/counter.mjs")')));
  assert(first === (await new Function('return import("./fixtures/counter.mjs")')()));
});

test("a failure is remembered, and reaches importers", async () => {
  const reason = await reasonOf(import("./fixtures/needs-failing.mjs"));
  assertEqual(reason.message, "late");
  assert(reason === (await reasonOf(import("./fixtures/fails-late.mjs"))));
});

test("a link error comes again", async () => {
  for (let i = 0; i < 2; i++) {
    assert((await reasonOf(import("./fixtures/ambiguous.mjs"))).message.includes("conflicting"));
  }
});

test("attributes", async () => {
  const data = await import("./fixtures/data.json", { with: { type: "json" } });
  assertEqual(data.default, { list: [1] });
  for (const options of [1, { with: { type: 1 } }, { with: { other: "" } }, { with: { type: "css" } }]) {
    assert((await reasonOf(import("./fixtures/data.json", options))) instanceof TypeError);
  }
});
