const { promisify } = require("node:util");

const cancelled = setTimeout(() => console.log("never"), 1);
setTimeout(
  (word) => {
    console.log(word);
    setImmediate(() => console.log("immediate"));
    setTimeout(repeat, 0);
    Promise.resolve().then(() => {
      console.log("job after a timer");
      process.nextTick(() => console.log("tick after that job"));
    });
    process.nextTick(() => console.log("tick after a timer"));
    clearImmediate(setImmediate(() => console.log("never")));
  },
  0,
  "timer",
);
clearTimeout(Number(cancelled));
setTimeout(() => console.log("never"), 1e8).unref();
queueMicrotask(() => console.log("microtask"));
process.nextTick(console.log, "tick");
console.log("script");

function repeat() {
  let count = 0;
  const interval = setInterval(async () => {
    console.log("interval", ++count);
    if (count < 3) return;
    clearInterval(interval);
    console.log(await promisify(setTimeout)(1, "slept"));
  }, 1);
}
process.once("beforeExit", () => setImmediate(() => console.log("revived")));
process.on("exit", (code) => console.log("exit", code));
