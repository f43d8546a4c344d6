// What the compiler cannot make fast. See cases.mjs.
const numbers = Array.from({ length: 2000 }, (_, i) => (i * 7919) % 2003);

const ragged = numbers.map((n) => ({ ...(n % 2 && { a: 1 }), [`key${n % 40}`]: 1, price: n }));
const even = numbers.map((n) => ({ price: n, key: `key${n % 40}` }));
export const shapes = {
  slow() {
    let total = 0;
    for (const item of ragged) total += item.price; // polymorphic-access: too many shapes
    return total;
  },
  advised() {
    let total = 0;
    for (const item of even) total += item.price;
    return total;
  },
};

const mixed = numbers.map((n) => (n % 2 ? n : `${n}`));
export const types = {
  slow() {
    let total = 0;
    for (const n of mixed) total += n * 2; // generic-operation: numbers and strings
    return total;
  },
  advised() {
    let total = 0;
    for (const n of numbers) total += n * 2;
    return total;
  },
};

const steps = [(n) => n + 1, (n) => n * 3, (n) => n ^ 5, (n) => n >> 1, (n) => n - 7, (n) => n & 255];
export const targets = {
  slow() {
    let total = 0;
    for (let n of numbers) {
      for (const step of steps) n = step(n); // indirect-call: several different functions
      total += n;
    }
    return total;
  },
  advised() {
    const [a, b, c, d, e, f] = steps;
    let total = 0;
    for (const n of numbers) total += f(e(d(c(b(a(n))))));
    return total;
  },
};

function* halves(n) {
  yield n >> 1;
  yield n - (n >> 1);
}
const pairOfHalves = (n) => [n >> 1, n - (n >> 1)];
export const closing = {
  slow() {
    let total = 0;
    for (const n of numbers) {
      const [low, high] = halves(n); // generic-operation: must close it
      total += low * high;
    }
    return total;
  },
  advised() {
    let total = 0;
    for (const n of numbers) {
      const [low, high] = pairOfHalves(n);
      total += low * high;
    }
    return total;
  },
};

const row = numbers.slice(0, 20);
const ends = (list) => list[0] + list.at(-1);
const endsOfArguments = (...list) => ends(list);
export const spreading = {
  slow() {
    let total = 0;
    for (const n of numbers) total += n + endsOfArguments(...row); // indirect-call: spread from a list
    return total;
  },
  advised() {
    let total = 0;
    for (const n of numbers) total += n + ends(row);
    return total;
  },
};

const watched = even.map((item) => new Proxy(item, { get: (target, key) => target[key] }));
export const proxies = {
  slow() {
    let total = 0;
    for (const item of watched) total += item.price; // generic-operation: on a proxy
    return total;
  },
  advised: shapes.advised,
};

const boxes = numbers.map((n) => ({ width: n, height: 2, depth: 3 }));
const sides = Object.keys(boxes[0]);
export const varyingKeys = {
  slow() {
    let total = 0;
    for (const box of boxes) {
      for (const side of sides) total += box[side]; // generic-operation: searches a cache
    }
    return total;
  },
  advised() {
    let total = 0;
    for (const box of boxes) total += box.width + box.height + box.depth;
    return total;
  },
};

const priceList = Array.from({ length: 2003 }, (_, n) => n % 50);
const prices = Object.fromEntries(priceList.map((price, n) => [`id${n}`, price]));
export const madeKeys = {
  slow() {
    let total = 0;
    for (const n of numbers) total += prices[`id${n}`]; // generic-operation: made at run time
    return total;
  },
  advised() {
    let total = 0;
    for (const n of numbers) total += priceList[n];
    return total;
  },
};

const keys = Object.keys(prices);
const stock = Object.fromEntries(keys.map((key) => [key, 1]));
const stockList = Object.values(stock);
const keyNumbers = [...keys.keys()];
export const tables = {
  slow() {
    let total = 0;
    for (const key of keys) total += stock[key]; // generic-operation: the object is a table
    return total;
  },
  advised() {
    let total = 0;
    for (const number of keyNumbers) total += stockList[number];
    return total;
  },
};

const rareWork = Array.from({ length: 150 }, (_, i) => `n = (n * ${i + 3}) % 1009;`).join("");
const bulky = new Function("n", `if (n < 0) { ${rareWork} } return n + 1;`);
const rare = new Function("n", `${rareWork} return n + 1;`);
const lean = (n) => (n < 0 ? rare(n) : n + 1);
export const largeCallee = {
  slow() {
    let total = 0;
    for (const n of numbers) total += bulky(n); // direct-call: it is too large
    return total;
  },
  advised() {
    let total = 0;
    for (const n of numbers) total += lean(n);
    return total;
  },
};

// These two cost time only while the code is new, so they use nothing from outside.

export const lateChange = {
  isCold: true,
  slow() {
    class Shape {}
    const keys = [..."abcdef"];
    for (const key of keys) Shape.prototype[key] = () => 1;
    const measure = (s) => s.a() + s.b() + s.c() + s.d() + s.e() + s.f(); // broken-assumption: until
    let total = 0;
    for (const key of keys) {
      for (let i = 0; i < 20_000; i++) total += measure(new Shape());
      Shape.prototype[key] = () => 1;
    }
    return total;
  },
  advised() {
    class Shape {}
    const keys = [..."abcdef"];
    for (const key of keys) Shape.prototype[key] = () => 1;
    const measure = (s) => s.a() + s.b() + s.c() + s.d() + s.e() + s.f();
    let total = 0;
    for (let i = 0; i < 20_000 * keys.length; i++) total += measure(new Shape());
    return total;
  },
};

export const lateType = {
  isCold: true,
  slow() {
    const twice = (n) => n * 2; // deoptimization: a value of a new type
    let total = 0;
    for (const value of [1, 1.5, true, "2"]) {
      for (let i = 0; i < 20_000; i++) total += twice(value);
    }
    return total;
  },
  advised() {
    const twice = (n) => n * 2;
    let total = 0;
    for (const value of [1.5, 1, true, "2"].map(Number)) {
      for (let i = 0; i < 20_000; i++) total += twice(value);
    }
    return total;
  },
};
