// EventTarget, AbortSignal, DOMException, Blob and crypto.

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

const target = new EventTarget();
const heard = [];
const hear = (name) => () => heard.push(name);
const late = hear("removed meanwhile");
const controller = new AbortController();
const twice = hear("added twice");
target.addEventListener("a", () => target.removeEventListener("a", late));
target.addEventListener("a", late);
target.addEventListener("a", twice);
target.addEventListener("a", twice);
target.addEventListener("a", hear("once"), { once: true });
target.addEventListener("a", { handleEvent: hear("object") }, { signal: controller.signal });
for (let i = 0; i < 2; i++) {
  show("dispatched", () => [target.dispatchEvent(new Event("a")), heard.splice(0)]);
  controller.abort();
}

process.once("uncaughtException", (error) => console.log("reported", error));
target.addEventListener("b", () => {
  throw "thrown by a listener";
});
target.addEventListener("b", (event) => {
  show("during", () => [event.detail, event.eventPhase, event.currentTarget === target]);
  show("again", () => target.dispatchEvent(event));
  event.preventDefault();
  event.stopImmediatePropagation();
});
target.addEventListener("b", () => console.log("not stopped"));
const custom = new CustomEvent("b", { detail: 1, cancelable: true });
show("canceled", () => [target.dispatchEvent(custom), custom.eventPhase, custom.target === target]);
show("no event", () => target.dispatchEvent({ type: "a" }));
show("no signal", () => target.addEventListener("a", late, { signal: {} }));

const source = new AbortController();
const dependent = AbortSignal.any([AbortSignal.any([source.signal])]);
source.signal.onabort = (event) => console.log("source", event.isTrusted, dependent.aborted);
dependent.addEventListener("abort", () => console.log("dependent", dependent.reason));
source.abort(0);
source.abort(1);
show("throwIfAborted", () => controller.signal.throwIfAborted());
show("constructor", () => new AbortSignal());

for (const name of ["IndexSizeError", "NotFoundError", "TimeoutError", "DataCloneError", "Other"])
  show(name, () => new DOMException("", name).code);
const exception = new DOMException("text", { name: "AbortError", cause: 1 });
show("exception", () => [
  `${exception}`,
  exception.cause,
  exception.ABORT_ERR,
  exception instanceof Error,
]);
show("tag", () => Object.prototype.toString.call(exception));

show("random", () => new Set(crypto.getRandomValues(new Uint32Array(8))).size > 1);
show("random floats", () => crypto.getRandomValues(new Float32Array(1)));
show("too many", () => crypto.getRandomValues(new Uint8Array(65537)));
show("UUID", () =>
  /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/.test(crypto.randomUUID()),
);

const timeout = AbortSignal.timeout(1);
setTimeout(async () => {
  console.log(timeout.reason.name);
  const bytes = Uint8Array.of(97, 98);
  const blob = new Blob([bytes, "é\r\n", new Blob([1])], { type: "Text/Plain", endings: "native" });
  bytes[0] = 0;
  console.log(blob, [await blob.text()], await blob.slice(1, -2).bytes());
  console.log(new File(["a"], "name", { lastModified: 5 }));
}, 20);
