const EventEmitter = require("node:events");
const util = require("node:util");

function Old() {
  EventEmitter.call(this);
}
util.inherits(Old, EventEmitter);

const emitter = new Old();
const log = (...values) => console.log("heard", ...values);
emitter.on("a", log).once("a", () => emitter.off("a", log)).prependListener("a", () => console.log("first"));
console.log(emitter.emit("a", 1, 2), emitter.emit("a"), emitter.emit("b"), emitter.eventNames());
console.log(emitter.removeAllListeners().listenerCount("a"));
try {
  emitter.emit("error", "text");
} catch (error) {
  console.log(error.code, error.message);
}

console.log(util.types.isDate(Object.create(Date.prototype)), util.types.isTypedArray(Buffer.alloc(0)));
console.log(util.isDeepStrictEqual([new Set([{}])], [new Set([{}])]), util.format("%s:%d", "a", "1"));
console.log(util.inspect({ b: [1], a: { c: {} } }, { sorted: true, compact: false, depth: null }));
console.log(util.stripVTControlCharacters(util.styleText("red", "plain", { validateStream: false })));

(async () => {
  setImmediate(() => emitter.emit("ready", 1));
  console.log(await EventEmitter.once(emitter, "ready"));
  setImmediate(() => [1, 2].forEach((item) => emitter.emit("item", item)));
  for await (const [item] of EventEmitter.on(emitter, "item")) if (item === 2) break;
  console.log(emitter.eventNames());
  console.log(await util.promisify((a, done) => done(null, a + 1))(1));
  util.callbackify(async () => 3)(log);
})();
