// Waiters are woken in order, by their place in the buffer, whichever view names it.

test("notify", async () => {
  const words = new Int32Array(new SharedArrayBuffer(8));
  const woken = [];
  const promises = [1, 0, 1, 1].map((index, i) =>
    Atomics.waitAsync(words, index, 0, 1e9).value.then((outcome) => woken.push(`${i} ${outcome}`)),
  );
  hunchInternals.gc();
  assertEqual(Atomics.notify(new Int32Array(words.buffer, 4), 0, 2), 2);
  assertEqual([Atomics.notify(words, 0), Atomics.notify(words, 1)], [1, 1]);
  assertEqual(Atomics.notify(words, 1), 0);
  await Promise.all(promises);
  assertEqual(woken, ["0 ok", "2 ok", "1 ok", "3 ok"]);
});

test("timing out", async () => {
  const words = new Int32Array(new SharedArrayBuffer(4));
  assertEqual(Atomics.waitAsync(words, 0, 1), { async: false, value: "not-equal" });
  assertEqual(Atomics.waitAsync(words, 0, 0, 0), { async: false, value: "timed-out" });
  const { value } = Atomics.waitAsync(words, 0, 0, 1);
  assertEqual(Atomics.wait(words, 0, 0, 2), "timed-out");
  assertEqual(await value, "timed-out");
  assertEqual(Atomics.notify(words, 0), 0);
});
