// structuredClone copies what an object holds, whatever its class overrides.

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

class Reversed extends Set {
  *[Symbol.iterator]() {}
}
class Values extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
}
class Pairs extends Float64Array {
  get length() {
    return super.length / 2;
  }
}
show("Set", () => structuredClone(new Reversed(["a", "b"])));
show("Map", () => structuredClone(new Values([["key", ["x", "y"]]])));
show("typed array", () => structuredClone(new Pairs([1, 2, 3, 4])));
show("holes and names", () => structuredClone(Object.assign([1, , 3, ,], { name: [] })));
show("sparse", () => structuredClone(Object.assign(new Array(1e9), { 5e8: 1 })));
show("__proto__", () => structuredClone(JSON.parse('{"__proto__": 1}')));
show("a getter that deletes", () =>
  structuredClone({
    get a() {
      return delete this.b;
    },
    b: 1,
    c: 2,
  }),
);
show("tracking view", () => {
  const view = structuredClone(new Uint8Array(new ArrayBuffer(4, { maxByteLength: 8 })));
  view.buffer.resize(8);
  return view.length;
});
show("DOMException", () => {
  const copy = structuredClone(new DOMException("stop", "AbortError"));
  return [copy instanceof DOMException, copy.name, copy.message, copy.code];
});
show("process.env", () => structuredClone(process.env).PATH === process.env.PATH);
show("Blob", () => structuredClone(new Blob(["ab"], { type: "a/b" })));
for (const value of [[1].values(), new WeakRef({}), new Proxy({}, {}), new URL("a:b")])
  show("refused", () => structuredClone(value));

const buffer = new ArrayBuffer(1);
show("transferred twice", () => structuredClone(0, { transfer: [buffer, buffer] }));
show("transfer that fails", () => structuredClone([buffer, show], { transfer: [buffer] }));
show("still attached", () => !buffer.detached);
show("view of a detached buffer", () => {
  const view = new Uint8Array(buffer);
  buffer.transfer();
  return structuredClone(view);
});
