// Facts that once outlived what made them true, each where two features meet.
const callDirectly = (fn, ...args) => Reflect.apply(fn, undefined, args);

test("a captured var is assigned in a try whose handler reads a local", () => {
  var onCancel = null;
  function load(text, isNumber) {
    let step = "starting";
    const cancel = () => text;
    try {
      if (isNumber) step = "number " + text;
      else step = "word";
      onCancel = cancel;
      step = "checking";
      if (text === "") throw "empty";
      return 1;
    } catch {
      return step.length;
    }
  }
  assertSettles(load, (i) => assertEqual(callDirectly(load, i % 5 ? "7" : "", i % 2 === 0), i % 5 ? 1 : 8));
  load("last");
  assertEqual(onCancel(), "last");
});

test("`this` is used on a path that skipped super()", () => {
  class Base { constructor() { this.id = 1; } }
  class Item extends Base {
    constructor(isValid) {
      if (isValid) super();
      this.size = 2;
    }
  }
  function make(count) { return new Item(count > 0).size; }
  compile(make, 1);
  assertThrows(ReferenceError, () => make(0));
});

test("a constructor returns what a map holds, or else `this`", () => {
  const pool = new Map();
  function Colour(name) {
    const known = pool.get(name);
    if (known !== undefined && known.name === name) return known;
    this.name = name;
  }
  pool.set("red", new Colour("red"));
  function nameOf(name) { return new Colour(name).name; }
  assertSettles(nameOf, (i) => assertEqual(callDirectly(nameOf, i & 1 ? "red" : "blue"), i & 1 ? "red" : "blue"));
});

test("a constructor returns a prototype that may be null", () => {
  function Parent(object) {
    const parent = Object.getPrototypeOf(object);
    if (parent !== null && parent.isParent) return parent;
    this.isParent = false;
  }
  const objects = [Object.create({ isParent: true }), Object.create(null)];
  function hasParent(object) { return new Parent(object).isParent; }
  assertSettles(hasParent, (i) => assertEqual(callDirectly(hasParent, objects[i & 1]), (i & 1) === 0));
});

test("a dictionary shadows a method that a method table has served", () => {
  class Plain { price() { return 1; } }
  class Fancy { price() { return 2; } }
  const items = Array.from({ length: 6 }, (_, i) => Object.assign(new Plain(), { ["tag" + i]: i }));
  const edited = Object.assign(new Plain(), { draft: true, a: 1, b: 2 });
  delete edited.draft;
  items.push(edited, new Fancy());
  function early(item) { return item.price; }
  function late(item) { return item.price; }
  items.forEach(late);
  assertSettles(early, (i) => callDirectly(early, items[i % items.length]));
  edited.price = () => 3;
  assertSettles(late, (i) => assertEqual(callDirectly(late, items[i % 6])(), 1));
  assertEqual([early(edited)(), late(edited)()], [3, 3]);
});

test("a quotient that reaches a test through a field keeps its check", () => {
  const tests = {
    isMissing: (value) => value !== value,
    isFraction: (value) => !Number.isInteger(value),
    isRoundedDown: (value) => Math.floor(value) !== value,
  };
  for (const [name, isUnusual] of Object.entries(tests)) {
    if (name === "isMissing") ["text", null].forEach(isUnusual);
    const toByte = (0, eval)(`(isUnusual) => function toByte(count) {
      const pixel = { level: (count * 2) / count };
      return isUnusual(pixel.level) ? -1 : pixel.level & 255;
    } // ${name}`)(isUnusual);
    compile(toByte, 3);
    assertEqual(toByte(0), -1, name);
  }
});

test("an error has the same message in compiled code", () => {
  const sources = [
    "new Shape()", "new Shape(...list)", "Shape(...list)", "Shape()", "Shape.call(null)", "Shape.apply(null, [1])",
    "new (Object.setPrototypeOf(class extends Object {}, Shape))()",
    "new (Object.setPrototypeOf(class extends Object { constructor() { super(...list); } }, Shape))()",
  ];
  const uncallable = Object.create(Function.prototype);
  for (const source of sources) {
    const run = (0, eval)(`(function run(Shape, list) { try { ${source}; } catch (error) { return error.message; } })`);
    const expected = run(uncallable, [1]);
    assert(/is not a (function|constructor)/.test(expected), source);
    for (let i = 0; i < 3; i++) {
      while (!hunchInternals.isCompiled(run)) callDirectly(run, Object, [1]);
      assertEqual(callDirectly(run, uncallable, [1]), expected, source);
    }
  }
});

test("a built-in getter leaves the same stack in compiled code", () => {
  function newestCall(map) {
    try { return map.size; } catch (error) { return error.stack.split("\n")[1]; }
  }
  const expected = newestCall(Map.prototype);
  assertSettles(newestCall, () => assertEqual(callDirectly(newestCall, Map.prototype), expected));
});

test("a built-in that compiled code reaches through a helper is in the stack", () => {
  const uses = [(Target, list) => new Target(list[0]), (Target, list) => new Target(...list), (target, list) => target(...list)];
  for (const use of uses) {
    const newestCall = (target) => {
      try { callDirectly(use, target, [-1]); } catch (error) { return error.stack.split("\n")[1]; }
    };
    const expected = newestCall(Array);
    assert(expected.includes("Array"), expected);
    assertSettles(use, (i) => newestCall([Number, String, Object][i % 3]));
    assertEqual(newestCall(Array), expected);
  }
});

test("an inlined loop lies only on the way out of its caller's, and both are peeled", () => {
  function sumIf(table, i) {
    if (i < table.first) return -1;
    let sum = 0;
    for (let j = 0; j < table.items.length; j++) sum += table.items[j];
    return null;
  }
  function find(table) { for (let i = 0; ; i++) if (sumIf(table, i) === null) return i; }
  const table = { first: 3, items: [1, 2, 3] };
  assertSettles(find, () => assertEqual(callDirectly(find, table), 3));
});
