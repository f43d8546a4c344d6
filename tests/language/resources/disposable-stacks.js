test("resources go in reverse order, and errors nest", () => {
  const log = [];
  const stack = new DisposableStack();
  stack.use({ [Symbol.dispose]: () => log.push("used") });
  stack.adopt("adopted", (value) => {
    throw value;
  });
  stack.defer(() => {
    throw "deferred";
  });
  const moved = stack.move();
  assertThrows(ReferenceError, () => stack.use(null));
  const error = assertThrows(SuppressedError, () => moved.dispose());
  assertEqual([error.error, error.suppressed, log, moved.disposed], ["adopted", "deferred", ["used"], true]);
});

test("an async stack waits for each", async () => {
  const log = [];
  {
    await using stack = new AsyncDisposableStack();
    stack.use({ [Symbol.dispose]: () => log.push("sync") });
    stack.defer(async () => log.push(await "async"));
  }
  assertEqual(log, ["async", "sync"]);
});
