test("errors are chained", () => {
  const failing = (error) => ({
    [Symbol.dispose]() {
      throw error;
    },
  });
  try {
    using first = failing(1), absent = null, second = failing(2);
    throw 3;
  } catch (error) {
    assertEqual([error.error, error.suppressed.error, error.suppressed.suppressed], [1, 2, 3]);
  }
});

test("on every way out", async () => {
  const log = [];
  const resource = (name, symbol) => ({ [symbol]: () => void log.push(name) });
  for (using item of [resource("a", Symbol.dispose), resource("b", Symbol.dispose)]) continue;
  async function run() {
    using outer = resource("outer", Symbol.dispose);
    await using inner = resource("inner", Symbol.asyncDispose);
    return "result";
  }
  log.push(await run());
  assertEqual(log, ["a", "b", "inner", "outer", "result"]);
});
