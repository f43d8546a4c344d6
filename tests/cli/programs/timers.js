const timers = require("node:timers/promises");
const { PerformanceObserver } = require("node:perf_hooks");

(async () => {
  await new Promise((done) => clearTimeout(setImmediate(done)));

  // A timer's number works inside its own callback.
  let calls = 0;
  const timer = setTimeout(() => {
    calls++;
    timer.refresh();
    clearTimeout(number);
  }, 1);
  const number = Number(timer);
  await timers.setTimeout(20);
  console.log(calls);

  // Those of one delay keep their order, whichever others are cleared.
  const fired = [];
  const many = Array.from({ length: 200 }, (unused, i) =>
    setTimeout(() => fired.push(i), 1 + (i % 2) * 9),
  );
  many.forEach((each, i) => i % 3 === 0 && clearTimeout(each));
  await timers.setTimeout(10);
  for (const parity of [0, 1]) {
    const own = fired.filter((i) => i % 2 === parity);
    console.log(
      own.length,
      own.every((i, place) => i % 3 !== 0 && !(own[place - 1] > i)),
    );
  }

  let rounds = 0;
  for await (const value of timers.setInterval(1, "round"))
    if (console.log(value) ?? ++rounds === 2) break;
  timers.setTimeout(1e8, "never", { ref: false }).then(console.log);
  console.log(await timers.setTimeout("1").catch((error) => error.code));

  new PerformanceObserver((list) =>
    console.log(list.getEntries().map((entry) => entry.name)),
  ).observe({ type: "measure" });
  performance.mark("start", { startTime: 5 });
  const { startTime, duration, detail } = performance.measure("work", {
    start: "start",
    end: 7,
    detail: [1],
  });
  console.log(startTime, duration, detail, performance.getEntriesByType("mark").length);
})();
