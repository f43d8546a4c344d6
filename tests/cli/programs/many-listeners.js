const EventEmitter = require("node:events");

// A listener that is added during an event waits for the next one.
const emitter = new EventEmitter().setMaxListeners(0);
let calls = 0;
const addAnother = () => emitter.on("event", () => calls++);
for (let i = 0; i < 50_000; i++) emitter.on("event", addAnother);
emitter.emit("event");
console.log(calls, emitter.rawListeners("event").length);
emitter.emit("event");
console.log(calls);
