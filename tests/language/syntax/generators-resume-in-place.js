test("inside nested loops and handlers", () => {
  function* pairs() {
    for (let i = 0; i < 2; i++) {
      for (const letter of "ab") {
        try {
          yield i + letter;
        } catch (error) {
          yield error;
        }
      }
      yield () => i;
    }
  }
  const generator = pairs();
  assertEqual(generator.next().value, "0a");
  assertEqual(generator.throw("caught").value, "caught");
  const rest = [...generator].map((item) => (typeof item === "string" ? item : item()));
  assertEqual(rest, ["0b", 0, "1a", "1b", 1]);
});

test("in the middle of an expression", () => {
  function* sum(x) {
    return [x, (x = yield), x + (yield), new.target];
  }
  const generator = sum(1);
  generator.next();
  generator.next(2);
  assertEqual(generator.next(3), { value: [1, 2, 5, undefined], done: true });
});

test("return runs finalizers, which may yield", () => {
  function* inner() {
    try {
      yield 1;
    } finally {
      yield 2;
    }
  }
  const generator = (function* () {
    yield* inner();
  })();
  generator.next();
  assertEqual(generator.return(3), { value: 2, done: false });
  assertEqual(generator.next().done, true);
});

test("a running generator cannot be resumed", () => {
  const generator = (function* () {
    generator.next();
  })();
  assertThrows(TypeError, () => generator.next());
  assertEqual(generator.next(), { value: undefined, done: true });
});

test("async functions", async () => {
  const fails = async (a = null.missing) => {};
  let caught;
  try {
    await fails();
  } catch (error) {
    caught = error;
  }
  assert(caught instanceof TypeError);
  assertEqual((await 1) + (await Promise.resolve(2)), 3);
});

test("async generators", async () => {
  const log = [];
  async function* items() {
    try {
      yield* [Promise.resolve(1), 2];
      yield Promise.resolve(3);
      yield 4;
    } finally {
      log.push(await "closed");
    }
  }
  for await (const item of items()) {
    log.push(item);
    if (item === 3) break;
  }
  assertEqual(log, [1, 2, 3, "closed"]);
});
