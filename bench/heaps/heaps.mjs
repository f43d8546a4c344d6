// Heaps that are large in one way each. `hunch heaps.mjs NAME COUNT` fills one with so many items,
// and then replaces each three times. Without a name, it lists them.

// Each makes a function that puts a new item in the place with that index.
const kinds = {
  array(items = []) {
    return (index) => (items[index] = { index });
  },
  queue(items = []) {
    return (index, isFull) => items.push({ index }) > 0 && isFull && items.shift();
  },
  list(first = {}, last = first) {
    return (index, isFull) => {
      last = last.next = { index, next: null };
      if (isFull) first = first.next;
    };
  },
  map(items = new Map()) {
    return (index) => items.set(index, { index });
  },
  "weak map"(keys = [], items = new WeakMap()) {
    return (index) => items.set((keys[index] = {}), { index });
  },
  "weak references"(items = []) {
    return (index) => (items[index] = new WeakRef({ index }));
  },
  finalizers(items = [], registry = new FinalizationRegistry(() => {})) {
    return (index) => registry.register((items[index] = {}), index);
  },
  names(items = [], probe = {}, serial = 0) {
    return (index) => probe[(items[index] = `name ${serial++}`)];
  },
  symbols(items = [], serial = 0) {
    return (index) => (items[index] = Symbol.for(`name ${serial++}`));
  },
  buffers(items = []) {
    return (index) => (items[index >> 2] = new ArrayBuffer(600));
  },
  timers(items = []) {
    return (index) => {
      clearTimeout(items[index]);
      items[index] = setTimeout(() => {}, 1e6 + (index % 1000));
    };
  },
  immediates(items = []) {
    return (index) => {
      clearImmediate(items[index]);
      items[index] = setImmediate(() => {});
    };
  },
  jobs(done = Promise.resolve()) {
    return (index) => done.then(() => index);
  },
  functions(items = [], serial = 0) {
    return (index) => {
      if (index % 16 === 0) (items[index >> 4] = new Function("a", `return a.x + ${serial++}`))({});
    };
  },
  shapes(items = [], serial = 0) {
    return (index) => {
      if (index % 4 === 0) items[index >> 2] = Object.create({ [`name ${serial++}`]: index });
    };
  },
};

const [name, count] = process.argv.slice(2);
if (name === undefined) {
  console.log(Object.keys(kinds).join("\n"));
} else {
  const put = kinds[name]();
  for (let round = 0; round < 4; round++) {
    for (let index = 0; index < count; index++) {
      put(index, round > 0);
      // A weak reference keeps its target until the end of the turn.
      if (index % 4096 === 0 && name !== "jobs") await null;
    }
  }
  process.exit();
}
