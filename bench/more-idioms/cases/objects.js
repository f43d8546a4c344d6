// Everyday operations on objects, classes and functions.

idioms["options"] = () => {
  const draw = ({ width = 80, height = 24, style: { bold = false } = {} } = {}) =>
    width * height + bold;
  const all = [undefined, { width: 3 }, { height: 2, style: { bold: true } }, { style: {} }];
  return (i) => draw(all[i & 3]);
};

idioms["optional-chain"] = () => {
  const all = [null, {}, { user: {} }, { user: { address: { zip: 5 }, age: () => 3 } }];
  return (i) => (all[i & 3]?.user?.address?.zip ?? 1) + (all[i & 3]?.user?.age?.() ?? 0);
};

idioms["deep-equal"] = () => {
  const same = (a, b) =>
    a === b ||
    (typeof a === "object" &&
      typeof b === "object" &&
      Object.keys(a).length === Object.keys(b).length &&
      Object.keys(a).every((key) => Object.hasOwn(b, key) && same(a[key], b[key])));
  const copies = JSON.parse(JSON.stringify(records));
  return (i) => +same(records[i], copies[i]);
};

idioms["deep-copy"] = () => {
  const copy = (value) => {
    if (Array.isArray(value)) return value.map(copy);
    if (value === null || typeof value !== "object") return value;
    const result = {};
    for (const [key, each] of Object.entries(value)) result[key] = copy(each);
    return result;
  };
  return (i) => keep(i, copy(records[i]));
};

idioms["nested-update"] = () => {
  const state = { user: records[0], items: { a: 1, b: 2, c: 3 }, page: 0 };
  return (i) => keep(i, { ...state, items: { ...state.items, ["abc"[i % 3]]: i } });
};

idioms["pick"] = () => {
  const keys = ["id", "price", "active"];
  return (i) => keys.reduce((picked, key) => ({ ...picked, [key]: records[i][key] }), {}).id;
};

idioms["emitter"] = () => {
  class Emitter {
    #listeners = new Map();
    on(name, listener) {
      this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
    }
    emit(name, ...values) {
      this.#listeners.get(name)?.forEach((listener) => listener.apply(this, values));
    }
  }
  const emitter = new Emitter();
  let sum = 0;
  emitter.on("a", (n) => (sum += n));
  emitter.on("a", (n, m) => (sum -= m));
  emitter.on("b", () => sum++);
  return (i) => ((sum = 0), emitter.emit(i & 1 ? "a" : "b", i, 2), sum);
};

idioms["compose"] = () => {
  const pipe = (...steps) => (value) => steps.reduce((result, step) => step(result), value);
  const add = (a) => (b) => a + b;
  return (i) => pipe(add(i), (n) => n * 2, add(1))(3);
};

idioms["memoize"] = () => {
  const cache = {};
  const area = (...sides) => (cache[sides.join(",")] ??= sides[0] * sides[1]);
  return (i) => area(i & 15, i >> 6);
};

idioms["own-iterator"] = () => {
  const upTo = (end) => ({
    [Symbol.iterator]() {
      let n = 0;
      return { next: () => (n < end ? { value: n++, done: false } : { done: true }) };
    },
  });
  return (i) => [...upTo(8 + (i & 3))].length;
};

idioms["own-error"] = () => {
  class Invalid extends Error {
    constructor(field) {
      super(`${field} is invalid`);
      this.name = "Invalid";
    }
  }
  return (i) => new Invalid(words[i]).message.length;
};

idioms["accessor-literal"] = () => (i) => {
  let value = i;
  const box = {
    get value() {
      return value;
    },
    set value(next) {
      value = next;
    },
  };
  box.value++;
  return keep(i, box) + box.value;
};

idioms["local-class"] = () => (i) => {
  class Point {
    x = i;
    twice() {
      return 2 * this.x;
    }
  }
  return new Point().twice();
};

idioms["descriptors"] = () => (i) =>
  Reflect.ownKeys(records[i]).filter(
    (key) => Object.getOwnPropertyDescriptor(records[i], key).enumerable,
  ).length;

idioms["value-of"] = () => {
  class Money {
    constructor(cents) {
      this.cents = cents;
    }
    valueOf() {
      return this.cents;
    }
    toString() {
      return this.cents + "c";
    }
  }
  const [a, b] = [new Money(5), new Money(7)];
  return (i) => (a < b ? a + b + i : 0) + `${a}`.length;
};

idioms["async-for-await"] = () => {
  const some = range(4, (i) => Promise.resolve(i));
  return async () => {
    let sum = 0;
    for await (const n of some) sum += n;
    return sum;
  };
};

idioms["async-settle"] = () => async (i) => {
  const results = await Promise.allSettled([Promise.reject(i), new Promise((done) => done(i))]);
  return results[1].value;
};

idioms["async-finally"] = () => (i) =>
  Promise.race([Promise.resolve(i), new Promise(() => {})])
    .catch(() => 0)
    .finally(() => {});
