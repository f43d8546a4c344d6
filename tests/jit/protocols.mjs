import { protocol } from "hunch:protocol";

const classesOf = (count) => Array.from({ length: count }, () => class {});

test("with one implementor, satisfies is a class test, until there is a second", () => {
  const Sized = protocol("Sized", ["size"]);
  const [A, B] = classesOf(2);
  Sized.extend(A, { size: () => 1 });
  const values = [new A(), new (class extends A {})(), new B(), "text", null];
  function count(all) {
    let hits = 0;
    for (const value of all) if (value instanceof Sized) hits++;
    return hits;
  }
  const { loops } = compile(count, values);
  assertHas(loops, "AncestorOf");
  assertLacks(loops, /Call(Helper)?\[/, "TableEntry");
  Sized.extend(B);
  assertEqual(count(values), 3);
  Sized.extend(String);
  assertSettles(count, () => assertEqual(Reflect.apply(count, undefined, [values]), 4));
});

test("with many, a hit and a miss are the same table lookup", () => {
  const Sized = protocol("Sized", ["size"]);
  const classes = classesOf(40);
  classes.slice(0, 10).forEach((Class) => Sized.extend(Class));
  const values = classes.map((Class) => new Class());
  function count(all) {
    let hits = 0;
    for (const value of all) if (Sized.satisfies(value)) hits++;
    return hits;
  }
  const { loops } = compile(count, values);
  assertHas(loops, "TableEntry");
  assertLacks(loops, /Call(Helper)?\[/, "Allocate");
  Sized.extend(classes[20]);
  assertEqual(count(values), 11);
  assertEqual(count([new Proxy(values[0], {}), classes[0].prototype]), 1);
});

test("a method is inlined, and can be implemented anew", () => {
  const Sized = protocol("Sized", ["size"]);
  const classes = classesOf(3);
  classes.forEach((Class, i) => Sized.extend(Class, { size: (scale) => scale * (i + 1) }));
  const values = classes.map((Class) => new Class());
  function total(all) {
    let sum = 0;
    for (const value of all) sum += Sized.size(value, 10);
    return sum;
  }
  const { loops } = compile(total, values);
  assertLacks(loops, "Allocate", /Call\[(direct|native)/);
  assertEqual(total(values), 60);
  Sized.extend(classes[0], { size: () => 0.5 });
  assertEqual(total(values), 50.5);
  assertThrows(TypeError, () => total([new Map()]), "Sized.size for Map");
});
