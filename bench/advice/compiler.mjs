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
const product = (n) => (n >> 1) * (n - (n >> 1));
export const suspending = {
  slow() {
    let total = 0;
    for (const n of numbers) {
      const [low, high] = halves(n); // direct-call: can suspend
      total += low * high;
    }
    return total;
  },
  advised() {
    let total = 0;
    for (const n of numbers) total += product(n);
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
