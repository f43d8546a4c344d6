// Everyday operations on objects.

idioms["object-spread"] = () => (i) => keep(i, { ...records[i], price: i });

idioms["object-assign"] = () => (i) => keep(i, Object.assign({}, records[i], { extra: i }));

idioms["object-rest"] = () => (i) => {
  const { id, ...rest } = records[i];
  return keep(i, rest) + id;
};

idioms["object-keys"] = () => (i) => Object.keys(records[i]).length;

idioms["object-entries"] = () => (i) => {
  let n = 0;
  for (const [key, value] of Object.entries(records[i])) n += key.length + (value ? 1 : 0);
  return n;
};

idioms["object-from-entries"] = () => {
  const pairs = Object.entries(records[1]);
  return (i) => keep(i, Object.fromEntries(pairs));
};

idioms["object-freeze"] = () => (i) => keep(i, Object.freeze({ x: i, y: 2 }));

idioms["object-create"] = () => (i) => {
  const made = Object.create(records[0]);
  made.id = i;
  return keep(i, made);
};

idioms["define-property"] = () => (i) =>
  keep(i, Object.defineProperty({}, "id", { value: i, enumerable: false }));

idioms["for-in-own"] = () => (i) => {
  let n = 0;
  const record = records[i];
  for (const key in record)
    if (Object.prototype.hasOwnProperty.call(record, key) && record[key]) n++;
  return n;
};

idioms["computed-keys"] = () => (i) => keep(i, { [words[i & 7]]: i });

idioms["delete-property"] = () => (i) => {
  const made = { a: 1, b: 2, c: i };
  delete made.b;
  return keep(i, made);
};

idioms["object-as-counter"] = () => {
  const counts = Object.create(null);
  return (i) => {
    counts[words[i]] = (counts[words[i]] ?? 0) + 1;
    return 1;
  };
};

idioms["private-fields"] = () => {
  class Account {
    #total = 0;
    #step() {
      return 2;
    }
    add() {
      return (this.#total += this.#step());
    }
  }
  return (i) => {
    const made = new Account();
    return keep(i, made) + made.add();
  };
};

idioms["super-constructors"] = () => {
  class A {
    x = 1;
    constructor(y) {
      this.y = y;
    }
  }
  class B extends A {
    z = 3;
  }
  class C extends B {
    constructor(...rest) {
      super(...rest);
      this.w = 4;
    }
  }
  return (i) => keep(i, new C(i));
};

idioms["proxy-get"] = () => {
  const view = new Proxy(records[5], {
    get: (target, key, receiver) => Reflect.get(target, key, receiver),
  });
  return () => view.id;
};

idioms["proxy-set"] = () => {
  const view = new Proxy({ id: 0 }, { set: (target, key, value) => ((target[key] = value), true) });
  return (i) => (view.id = i);
};

idioms["to-string-tag"] = () => {
  const values = [[], {}, "s", 1, new Date(0), /x/, null, () => {}];
  return (i) => Object.prototype.toString.call(values[i & 7]).length;
};
