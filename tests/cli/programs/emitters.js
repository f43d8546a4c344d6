const EventEmitter = require("node:events");

(async () => {
  const capturing = new EventEmitter({ captureRejections: true });
  capturing.on(EventEmitter.errorMonitor, (error) => console.log("monitored", error));
  capturing.on("job", () => Promise.reject("failed")).emit("job");
  console.log(await EventEmitter.once(capturing, "error"));

  const source = new EventEmitter();
  Object.assign(source, { pause: () => console.log("pause"), resume: () => console.log("resume") });
  const events = EventEmitter.on(source, "item", { close: ["end"], highWaterMark: 2 });
  for (const item of [1, 2, 3]) source.emit("item", item);
  for await (const [item] of events) if (console.log(item) ?? item === 3) source.emit("end");
  console.log(source.eventNames());

  const signal = { aborted: true, reason: "why" };
  const failure = await EventEmitter.once(source, "never", { signal }).catch((error) => error);
  console.log(failure.name, failure.code, failure.cause);

  process.stderr.write = () => {};
  source.setMaxListeners(1);
  for (let i = 0; i < 3; i++) source.on("crowded", () => {});
  process.on("warning", ({ name, count, code, detail }) => console.log(name, count, code, detail));
  process.emitWarning("careful", { type: "OwnWarning", code: "OWN", detail: "more" });
})();
