// Each way to put another type of value in a field, while a compiled frame relies on the old type.

// Each row: the first value, a probe that is wrong if it trusts that type, and the values to come.
const TYPES = [
  ["1", "box.held + 1", ["0.5", "-0", "2 ** 31", "'s'", "undefined", "1n", "{ valueOf: () => 7 }"]],
  ["0.5", "box.held * 2", ["'4'", "null", "true"]],
  ["true", "box.held ? 'yes' : 'no'", ["0", "2", "''", "null"]],
  ["'text'", "box.held.length", ["[1]", "5", "null"]],
  ["new Point(1)", "box.held.x", ["{ y: 0, x: 2 }", "Object.create({ x: 3 })", "'s'", "4", "null"]],
];

const WAYS = {
  "an assignment": "box.held = value",
  "a compiled assignment": "assign(box, value)",
  "a compiled constructor": "box = make(value)",
  "an object that was optimized away": "box = makeLate(value, true)",
  "a computed key": "assignKey(box, 'held', value)",
  "a store that serves a family": "assignFamily(box, value)",
  "a store through a table": "assignAny(box, value)",
  "Reflect.set": "Reflect.set(box, 'held', value)",
  "Object.assign": "Object.assign(box, { held: value })",
  "Object.assign of new keys": "box = Object.assign(new Box(), { held: value, last: 0 })",
  "a definition": "Object.defineProperty(box, 'held', { value })",
  "a class field": "new (class extends function () { return box; } { held = value; })()",
  "deleting and adding": "delete box.last; delete box.held; box.held = value; box.last = 0",
  "a redefinition that leads back": `
    box = Object.defineProperty(new Box(), 'held', { value, configurable: true });
    box.last = 0;
    Object.defineProperty(box, 'held', { writable: true, enumerable: true })`,
  "a redefinition of an earlier key": `
    box = Object.defineProperty(new Box(), 'first', { enumerable: false });
    box.held = value;
    box.last = 0;
    Object.defineProperty(box, 'first', { enumerable: true })`,
  "a sealed object": "Object.seal(box).held = value",
  "a longer shape": "longer.held = value; delete longer.more; box = longer",
};

const world = (first, probe) => `
  class Point { constructor(x) { this.x = x; } }
  class Box {
    constructor(...held) {
      this.first = 0;
      if (held.length > 0) { this.held = held[0]; this.last = 0; }
    }
  }
  const first = ${first};
  let box = new Box(first);
  const longer = Object.assign(new Box(first), { more: 0 });
  const family = ["a", "b", "c"].map((key) => ({ first: 0, held: 0, [key]: 0 }));
  const crowd = Array.from({ length: 20 }, (_, i) => ({ ["k" + i]: 0, ...(i & 1 && { pad: 0 }), held: 0 }));
  function assign(to, value) { to.held = value; }
  function make(value) { return new Box(value); }
  function makeLate(value, keeps) { const made = new Box(value); return keeps ? made : null; }
  function assignKey(to, key, value) { to[key] = value; }
  function assignFamily(to, value) { to.held = value; }
  function assignAny(to, value) { to.held = value; }
  const probe = () => { try { return ${probe}; } catch (error) { return error.name; } };
  const plainProbe = (held) => { const box = { held }; try { return ${probe}; } catch (error) { return error.name; } };
  function loop(hook) {
    const seen = [];
    for (let i = 0; i < 4; i++) { seen.push(probe()); Reflect.apply(hook, undefined, [i]); }
    return seen;
  }
  const warmUps = {
    assign: () => compile(assign, box, first),
    make: () => compile(make, first),
    makeLate: () => compile(makeLate, first, false),
    assignKey: () => { assignKey(family[0], "a", 0); compile(assignKey, family[1], "held", 0); },
    assignFamily: () => { for (const to of family) assignFamily(to, 0); compile(assignFamily, family[0], 0); },
    assignAny: () => { for (const to of crowd) assignAny(to, 0); compile(assignAny, crowd[0], 0); },
  };`;

for (const [name, way] of Object.entries(WAYS)) {
  test(`a field's type is widened by ${name}`, () => {
    for (const [first, probe, values] of TYPES) {
      for (const value of values) {
        const { loop, change, expected } = Function(`${world(first, probe)}
          const value = ${value};
          warmUps[${JSON.stringify(way.match(/(\w+)\(/)?.[1])}]?.();
          return { loop, change() { ${way}; }, expected: [first, first, value, value].map(plainProbe) };`)();
        compile(loop, Boolean);
        assertEqual(loop((i) => i === 1 && change()), expected, `${first}, then ${value}`);
      }
    }
  });
}

test("a value that leaves its shape after it was stored", () => {
  class Point { x = 1; y = 2; }
  class Box { held = new Point(); }
  const box = new Box();
  function read(hook) {
    const held = box.held;
    Reflect.apply(hook, undefined, [held]);
    return [held.y, box.held.y];
  }
  compile(read, Boolean);
  assertEqual(read((held) => { delete held.y; held.z = 3; }), [undefined, undefined]);
});

test("an object that holds itself while it is being made", () => {
  class Ring { constructor() { this.next = this; this.size = 1; } }
  const size = (ring) => ring.next.next.size;
  compile(size, new Ring());
  assertEqual(size(new Ring()), 1);
});

test("an int32 stays one on its way through an object that is optimized away", () => {
  class Source { n = 0.5; }
  class Passing { n = 0; }
  class Target { n = 0; }
  const [source, target] = [new Source(), new Target()];
  source.n = 3;
  function pass(flag) {
    const passing = new Passing();
    const n = source.n;
    if (flag) passing.n = n;
    target.n = passing.n;
    return passing.n * 0.5;
  }
  const read = () => target.n + 1;
  pass(false);
  compile(pass, true);
  compile(read);
  assertEqual([pass(true), read(), pass(false), read()], [1.5, 4, 0, 1]);
});

test("a store whose values keep changing settles", () => {
  class Box { held = 0; }
  const box = new Box();
  const assign = (value) => { box.held = value; };
  const values = [1, 0.5, "s", {}, null];
  compile(assign, 1);
  assertSettles(assign, (i) => {
    Reflect.apply(assign, undefined, [values[i % 5]]);
    assertEqual(box.held, values[i % 5]);
  });
});

test("private fields, and those that lie outside the object", () => {
  class Wide {
    #secret = 1;
    constructor() { for (let i = 0; i < 30; i++) this["k" + i] = i; }
    sum() { return this.#secret + this.k29; }
    hide(value) { this.#secret = value; }
  }
  const wide = new Wide();
  const sum = () => wide.sum();
  compile(sum);
  wide.hide(0.5);
  assertEqual(sum(), 29.5);
  compile(sum);
  wide.k29 = "!";
  assertEqual(sum(), "0.5!");
});
