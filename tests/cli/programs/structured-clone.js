const buffer = new ArrayBuffer(4);
const original = {
  when: new Date(0),
  pattern: /a/g,
  map: new Map([[{}, new Set([1n])]]),
  views: [new Uint8Array(buffer, 1), new DataView(buffer)],
  sparse: [1, , 3],
  instance: new (class Point { x = 1; })(),
  get computed() { return Object("text"); },
};
original.self = original;
const copy = structuredClone(original);
console.log(copy, copy.views[0].buffer === copy.views[1].buffer, copy.views[0].buffer === buffer);

const error = structuredClone(new RangeError("far", { cause: [1] }));
console.log(error instanceof RangeError, error.message, error.cause);
console.log(structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.detached);
for (const value of [() => {}, Symbol(), new WeakMap(), { inner: Promise.resolve() }]) {
  try {
    structuredClone(value);
  } catch (refusal) {
    console.log(refusal.name, refusal.code, refusal instanceof DOMException);
  }
}
