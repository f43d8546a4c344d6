// The corners of tests/cases/hierarchy-corners.js, each reached by a change that is made while a
// compiled frame is in the middle of a loop over the probe.

// A, and enough subclasses for the compiler to reason about the hierarchy instead of shapes.
const WORLD = `
  class A { m() { return "A"; } run() { return this.m(); } }
  class B extends A {}
  const b = new B();
  const all = [b, new (class extends A {})(), new (class extends A {})(), new A()];
  function F() {}
  const f = new F();
  let x = b, C = A, traps = 0;
  const trapping = (answer) => new Proxy({}, { getPrototypeOf() { traps++; return answer; } });
  const runAll = () => { let first; for (const item of all) first ??= item.run(), item.run(); return first; };`;

function corner(name, probe, change, before, after) {
  test(name, () => {
    const [loop, makeChange] = Function(`${WORLD}
      const probe = () => { try { return ${probe}; } catch (error) { return error.name; } };
      return [function loop(hook) {
        const seen = [];
        for (let i = 0; i < 4; i++) { seen.push(probe()); Reflect.apply(hook, undefined, [i]); }
        return seen;
      }, () => { ${change} }]; // ${name}`)();
    compile(loop, Boolean);
    let wasCompiled = false;
    const seen = loop((i) => {
      if (i !== 1) return;
      wasCompiled = hunchInternals.isCompiled(loop);
      makeChange();
    });
    assert(wasCompiled);
    assertEqual(seen, [before, before, after, after]);
    assertSettles(loop, () => assertEqual(Reflect.apply(loop, undefined, [Boolean])[3], after));
  });
}

const isA = "x instanceof A";
corner("a prototype is not its own instance", isA, "x = A.prototype", true, false);
corner("a subclass's prototype is an instance", "x instanceof B || x instanceof A && 1", "x = B.prototype", true, 1);
corner("an instance is re-parented", isA, "Object.setPrototypeOf(b, null)", true, false);
corner("a middle prototype is re-parented", isA, "Object.setPrototypeOf(B.prototype, null)", true, false);
corner("the depth of the target shifts", isA, "Object.setPrototypeOf(A.prototype, {})", true, true);
corner("`prototype` is reassigned", "f instanceof F", "F.prototype = {}", true, false);
corner("`prototype` becomes a primitive", "f instanceof F", "F.prototype = 1", true, "TypeError");
corner("a primitive is tested against that", "1 instanceof F", "F.prototype = 1", false, false);
corner("hasInstance is inherited", "1 instanceof B", "Object.defineProperty(A, Symbol.hasInstance, { value: () => true })", false, true);
corner("hasInstance comes by re-parenting", "1 instanceof A", "Object.setPrototypeOf(A, { [Symbol.hasInstance]: () => true })", false, true);
corner("the built-in hasInstance is locked", isA, "Function.prototype[Symbol.hasInstance] = () => false", true, true);
corner("a class's `prototype` is locked", isA, "Reflect.set(A, 'prototype', {})", true, true);
corner("a bound function asks its target", "1 instanceof (C.name === 'A' ? C = F.bind() : C)", "Object.defineProperty(F, Symbol.hasInstance, { value: () => true })", false, true);
corner("an arrow has a `prototype` getter", "(traps = 0, [x instanceof C, 1 instanceof C, traps])", "C = Object.defineProperty(() => {}, 'prototype', { get() { traps++; return F.prototype; } })", [true, false, 0], [false, false, 1]);
corner("a proxy in the chain is asked", "(traps = 0, [f instanceof A, traps])", "Object.setPrototypeOf(F.prototype, trapping(A.prototype))", [false, 0], [true, 1]);
corner("a hit below a proxy does not ask it", "(traps = 0, [f instanceof F, traps])", "Object.setPrototypeOf(F.prototype, trapping(null))", [true, 0], [true, 0]);
corner("the target's prototype is a proxy", "(traps = 0, [new F() instanceof F, traps])", "F.prototype = trapping(null)", [true, 0], [true, 0]);
corner("a cycle goes through a proxy", "x instanceof B", "Object.setPrototypeOf(B.prototype, new Proxy(B.prototype, {}))", true, true);
corner("an instance shadows a method", "runAll()", "b.m = () => 'own'", "A", "own");
corner("a class field shadows a method", "runAll()", "all[0] = new (class extends A { m = () => 'field'; })()", "A", "field");
corner("`this` is foreign", "(runAll(), A.prototype.run.call(x))", "x = { m: () => 'foreign' }", "A", "foreign");
corner("a private name implies no chain", isA, "x = new (class extends (class { constructor(o) { return o; } }) { #x; })({})", true, false);
corner("a chain implies no fields", "[x instanceof B, x.field]", "x = Object.assign(Object.create(B.prototype), { field: 1 })", [true, undefined], [true, 1]);
corner("new.target picks the prototype", "Reflect.construct(A, [], C) instanceof A", "C = F", true, false);
corner("the callee is read before the arguments", "(runAll(), b.m(traps && (A.prototype.m = () => 'new')) + (traps && (A.prototype.m = C), ''))", "C = A.prototype.m; traps = 1", "A", "A");
corner("the receiver changes between two calls", "b.m() + (traps && (b.m = () => 'late'), b.m()) + (traps && delete b.m, '')", "traps = 1", "AA", "Alate");
corner("super follows the home object", "(x = x.own ? x : { __proto__: A.prototype, own() { return super.m(); } }).own()", "Object.setPrototypeOf(x, { m: () => 'other' })", "A", "other");
corner("a set with a foreign receiver writes a prototype", "runAll()", "Reflect.set({}, 'm', () => 'reflect', A.prototype)", "A", "reflect");
corner("an instance becomes a prototype", "runAll()", "all[0] = Object.create(b); b.m = () => 'middle'", "A", "middle");
corner("a typed array hides numeric keys", "(A.prototype.Infinity ??= 1, all.map((item) => item.Infinity)[0])", "all[0] = Object.setPrototypeOf(new Uint8Array(1), B.prototype)", 1, undefined);
corner("a primitive has methods but is no instance", "[x instanceof Object, typeof x.toString]", "x = 'text'", [true, "function"], [false, "function"]);
