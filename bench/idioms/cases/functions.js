// Everyday operations on functions, generators and promises.

idioms["bind-and-call"] = () => {
  function add(a, b) {
    return this.id + a + b;
  }
  return (i) => add.bind(records[i], 1)(2);
};

idioms["call-bound"] = () => {
  const bound = function (a, b) {
    return this.id + a + b;
  }.bind(records[3], 1);
  return (i) => bound(i);
};

idioms["forward-rest"] = () => {
  const add = (a, b, c) => a + b + c;
  const wrap =
    (f) =>
    (...values) =>
      f(...values);
  const wrapped = wrap(wrap(add));
  return (i) => wrapped(i, 1, 2);
};

idioms["slice-arguments"] = () => {
  function tail() {
    return Array.prototype.slice.call(arguments, 1);
  }
  return (i) => tail(i, 1, 2).length;
};

idioms["throw-and-catch"] = () => (i) => {
  try {
    throw new Error("no " + i);
  } catch (error) {
    return error.message.length;
  }
};

idioms["generator"] = () => {
  function* upTo(n) {
    for (let i = 0; i < n; i++) yield i;
  }
  return () => {
    let sum = 0;
    for (const value of upTo(10)) sum += value;
    return sum;
  };
};

idioms["generator-delegation"] = () => {
  function* walk(depth) {
    if (depth) {
      yield* walk(depth - 1);
      yield* walk(depth - 1);
    } else yield 1;
  }
  return () => [...walk(3)].length;
};

idioms["string-switch"] = () => {
  const kinds = ["add", "sub", "mul", "div", "neg", "call", "load", "store"].map((kind) =>
    [...kind].join(""),
  );
  return (i) => {
    switch (kinds[i & 7]) {
      case "add":
        return 1;
      case "sub":
        return 2;
      case "mul":
        return 3;
      case "div":
        return 4;
      case "neg":
        return 5;
      case "call":
        return 6;
      case "load":
        return 7;
      default:
        return 8;
    }
  };
};

idioms["async-await"] = () => {
  const inner = async (i) => i;
  return async (i) => (await inner(i)) + (await inner(1));
};

idioms["async-then"] = () => (i) =>
  new Promise((resolve) => resolve(i)).then((x) => x + 1).catch(() => 0);

idioms["async-all"] = () => async (i) =>
  (await Promise.all([i, 1, 2, 3].map(async (x) => x))).length;

idioms["async-generator"] = () => {
  async function* upTo(n) {
    for (let i = 0; i < n; i++) yield i;
  }
  return async () => {
    let sum = 0;
    for await (const value of upTo(4)) sum += value;
    return sum;
  };
};
