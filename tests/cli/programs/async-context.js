const { AsyncLocalStorage, AsyncResource } = require("node:async_hooks");
const channels = require("node:diagnostics_channel");
const fs = require("node:fs");
const timers = require("node:timers/promises");

const storage = new AsyncLocalStorage();
const schedulers = {
  setTimeout,
  setImmediate,
  queueMicrotask,
  nextTick: process.nextTick,
  then: (callback) => Promise.resolve().then(callback),
  stat: (callback) => fs.stat(".", callback),
  readFile: (callback) => fs.readFile(__filename, callback),
  await: async (callback) => callback(await timers.setTimeout(1)),
};

(async () => {
  for (const [name, schedule] of Object.entries(schedulers)) {
    const seenIn = (store) =>
      new Promise((done) => storage.run(store, schedule, () => done(storage.getStore())));
    console.log(
      name,
      await Promise.all([seenIn(1), seenIn(undefined), seenIn(2)]),
      storage.getStore(),
    );
  }
  const bound = storage.run("bound", () => AsyncResource.bind(() => storage.getStore()));
  console.log(
    storage.run("other", bound),
    storage.run(1, () => storage.exit(() => storage.getStore())),
  );

  const channel = channels.channel("test");
  channels.subscribe("test", (message, name) => console.log(name, message, storage.getStore()));
  channel.bindStore(storage, (message) => message * 2);
  console.log(
    channel.runStores(4, () => storage.getStore()),
    channels.hasSubscribers("none"),
  );
  const tracing = channels.tracingChannel("work");
  const stages = ["start", "end", "asyncStart", "asyncEnd", "error"];
  tracing.subscribe(
    Object.fromEntries(stages.map((stage) => [stage, (context) => console.log(stage, context)])),
  );
  tracing.traceSync(() => 1);
  await tracing.tracePromise(() => Promise.reject(2)).catch(() => {});
  tracing.traceCallback((callback) => callback(null, 3), 0, {}, null, console.log);
})();
