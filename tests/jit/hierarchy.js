// Each subclass has a shape of its own.
function family(count) {
  class Item {
    constructor(value) { this.value = value; }
    weight() { return this.value + 1; }
    get doubled() { return this.value * 2; }
  }
  const classes = Array.from({ length: count }, () => class extends Item {});
  return { Item, classes, items: classes.map((Class) => new Class(1)) };
}

// Fresh code, so that no test sees another's feedback.
let copies = 0;
function fresh(fn, bindings) {
  return Function(...Object.keys(bindings), `return ${fn} // ${copies++}`)(...Object.values(bindings));
}

function total(items) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) sum += items[i].weight();
  return sum;
}

for (const count of [4, 40]) {
  test(`one implementation is inlined for ${count} classes, until it is overridden`, () => {
    const { Item, classes, items } = fresh(family, {})(count);
    const run = fresh(total, {});
    const { loops } = compile(run, items);
    assertHas(loops, "outside the class hierarchy");
    assertLacks(loops, "Call", "HasShape", "TableEntry");

    class Plain extends Item { other() {} }
    assertEqual(run([...items, new Plain(1)]), 2 * count + 2);
    assert(hunchInternals.isCompiled(run), "a subclass that overrides nothing");

    function doubled(all) { return all.reduce((sum, item) => sum + item.doubled, 0); }
    compile(doubled, items);
    classes[2].prototype.weight = () => 100;
    assert(!hunchInternals.isCompiled(run));
    assert(hunchInternals.isCompiled(doubled), "code that does not depend on the method");
    assertEqual(run(items), 2 * count + 98);
  });
}

test("an instance that shadows the method is noticed in a live frame", () => {
  const { items } = fresh(family, {})(6);
  const run = fresh(function total(all, hook) {
    let sum = 0;
    for (const item of all) { sum += item.weight(); Reflect.apply(hook, undefined, []); }
    return sum;
  }, {});
  assertHas(compile(run, items, Boolean).all, "outside the class hierarchy");
  assertEqual(run(items, () => { items[5].weight = () => 50; }), 60);
});

test("a half-built object does not pass for one with the field", () => {
  const { classes, items } = fresh(family, {})(6);
  const run = fresh(total, {});
  compile(run, items);
  assertEqual(run([Object.create(classes[0].prototype)]), NaN);
});

test("ES5 prototypes benefit as classes do", () => {
  function Base() {}
  Base.prototype.weight = function () { return 3; };
  const items = Array.from({ length: 8 }, () => Object.create(Object.create(Base.prototype)));
  const run = fresh(total, {});
  assertLacks(compile(run, items).loops, "Call", "HasShape");
  Object.setPrototypeOf(Object.getPrototypeOf(items[0]), { weight: () => 0 });
  assertEqual(run(items), 21);
});

for (const [count, dispatch] of [[2, "HasShape"], [8, "Switch"], [40, "TableEntry"]]) {
  test(`${count} implementations are chosen between by ${dispatch}`, () => {
    const { classes, items } = fresh(family, {})(count);
    classes.forEach((Class, i) => { Class.prototype.weight = fresh(`function () { return ${i}; }`, {}); });
    const run = fresh(total, {});
    assertHas(compile(run, items).loops, dispatch);
    const expected = (count * (count - 1)) / 2;
    assertEqual(run([...items, { weight: () => 0.5 }]), expected + 0.5);
    classes[0].prototype.weight = () => 1000;
    assertEqual(run(items), expected + 1000);
  });
}

test("inherited values of any type are loaded without a call, however many classes there are", () => {
  const { Item, classes, items } = fresh(family, {})(40);
  classes.forEach((Class, i) => { if (i % 2) Class.prototype.rank = i % 4 === 1 ? 2 : true; });
  const run = fresh(function ranks(all) {
    let sum = 0;
    for (let i = 0; i < all.length; i++) sum += all[i].rank ?? 0;
    return sum;
  }, {});
  const { loops } = compile(run, items);
  assertHas(loops, "TableEntry");
  assertLacks(loops, "generic::");
  assertEqual(run(items), 30);
  for (let rank = 3; rank < 20; rank++) {
    classes[1].prototype.rank = rank;
    classes[1].prototype[`moves the slots ${rank}`] = 0;
    assertEqual(run(items), 28 + rank);
  }
  delete classes[1].prototype.rank;
  assertEqual(run(items), 28);
  Object.defineProperty(Item.prototype, "rank", { get: () => 100 });
  assertEqual(run(items), 2128);
});

test("instanceof does not ask again whether its value is a cell", () => {
  const { Item, items } = fresh(family, {})(4);
  const run = fresh(function isItem(value) { return value instanceof Item; }, { Item });
  assertHas(compile(run, items[0]).all, /AncestorOf\[of a cell\]/);
  assertEqual([run(items[1]), run(1), run(null), run("text")], [true, false, false, false]);
});

test("a receiver from `new` needs no guard", () => {
  const { classes: [Class] } = fresh(family, {})(1);
  const run = fresh(function make(n) { return new Class(n).weight(); }, { Class });
  assertLacks(compile(run, 1).all, "HasShape", "ShapeOf", "Allocate", "Call");
  Class.prototype.weight = () => "overridden";
  assertEqual(run(1), "overridden");
});

for (const depth of [0, 3, 4, 40]) {
  test(`instanceof takes no walk at depth ${depth}, and follows re-parenting`, () => {
    const chain = [class {}];
    while (chain.length <= depth + 1) chain.push(class extends chain.at(-1) {});
    const values = [...chain.map((Class) => new Class()), 1, "text", null];
    const Target = chain[depth];
    const run = fresh(function count(all) {
      let hits = 0;
      for (const value of all) if (value instanceof Target) hits++;
      return hits;
    }, { Target });
    assertLacks(compile(run, values).loops, "Call");
    assertEqual(run(values), 2);
    assertEqual(run([new Proxy({}, { getPrototypeOf: () => Target.prototype })]), 1);
    Object.setPrototypeOf(chain[0].prototype, {});
    assertEqual(run(values), 2);
    Object.setPrototypeOf(chain[depth + 1].prototype, null);
    assertEqual(run(values), 1);
  });
}

test("a ladder of tests loads the ancestry once", () => {
  const { classes: [A, B, C], items } = fresh(family, {})(4);
  const rank = fresh(function rank(x) { return x instanceof A ? 1 : x instanceof B ? 2 : x instanceof C ? 3 : 0; }, { A, B, C });
  items.forEach(rank);
  assertEqual(compile(rank, items[3]).all.match(/AncestorOf/g).length, 1);
});

test("a custom Symbol.hasInstance is inlined, and disturbs no other class", () => {
  class Even { static [Symbol.hasInstance](n) { return (n & 1) ^ 1; } }
  class Other {}
  function isEven(n) { return n instanceof Even; }
  function isOther(value) { return value instanceof Other; }
  assertLacks(compile(isEven, 2).all, "Call");
  assertEqual([isEven(2), isEven(3), isEven("4")], [true, false, true]);
  compile(isOther, {});
  Object.defineProperty(Even, Symbol.hasInstance, { value: () => "always" });
  assert(hunchInternals.isCompiled(isOther));
  assertEqual(isEven(3), true);
});

test("exact-class tests and isPrototypeOf make no call", () => {
  const { classes: [A], items } = fresh(family, {})(30);
  const run = fresh(function count(all) {
    let hits = 0;
    for (const x of all) {
      if (x.constructor === A) hits++;
      if (Object.getPrototypeOf(x) === A.prototype) hits++;
      if (A.prototype.isPrototypeOf(x)) hits++;
    }
    return hits;
  }, { A });
  assertLacks(compile(run, items).loops, "Call");
  Object.setPrototypeOf(items[1], A.prototype);
  assertEqual(run(items), 6);
});

test("a hierarchy that keeps changing settles on code that does not care", () => {
  const { classes, items } = fresh(family, {})(6);
  const run = fresh(total, {});
  assertSettles(run, (i) => {
    const prototype = classes[i % 6].prototype;
    prototype.weight = () => 3;
    assertEqual(Reflect.apply(run, undefined, [items]), 13);
    delete prototype.weight;
    assertEqual(Reflect.apply(run, undefined, [items]), 12);
  });
});

test("a function can become a prototype below a class that has been analysed", () => {
  const { Item, items } = fresh(family, {})(4);
  const run = fresh(total, {});
  compile(run, items);
  const heir = Object.setPrototypeOf({ value: 2 }, Object.setPrototypeOf(() => {}, Item.prototype));
  assertEqual(run([heir]), 3);
});

test("instanceof meets shapes with no ancestry yet, a short one, and one that has gone stale", () => {
  class Base {}
  class Middle extends Base {}
  const run = fresh(function isMiddle(value) { return value instanceof Middle; }, { Middle });
  compile(run, new Middle());
  const link = {};
  const strangers = [{}, Object.create(null), Object.create(link), new Base(), "text", 1n, 0.5];
  assertEqual(strangers.filter(run), []);
  assert(run(Object.create(Object.create(Middle.prototype))));
  Object.setPrototypeOf(link, Middle.prototype);
  assertEqual(strangers.filter(run), [strangers[2]]);
  Object.setPrototypeOf(link, null);
  assertEqual(strangers.filter(run), []);
});
