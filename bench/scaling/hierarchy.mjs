// Shows that calls and type tests cost the same however many classes there are, and however deep.
// Prints nanoseconds per operation.
import { protocol } from "hunch:protocol";

const COUNT = 1024;

// Each measurement gets new code, so that none inherits another's feedback.
let copies = 0;
function measure(expression, bindings) {
  const body = Function(
    ...Object.keys(bindings),
    `return function loop${copies++}() {
      let sum = 0;
      for (let i = 0; i < items.length; i++) { const item = items[i]; ${expression} }
      return sum;
    }`,
  )(...Object.values(bindings));
  const sample = (milliseconds) => {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < milliseconds; calls += 16) {
      for (let i = 0; i < 16; i++) Reflect.apply(body, undefined, []);
    }
    return ((performance.now() - start) * 1e6) / (calls * COUNT);
  };
  sample(100);
  return [1, 2, 3, 4, 5].map(() => sample(30)).sort((a, b) => a - b)[2];
}

function newBase() {
  return Function(`return class Base${copies++} {
    constructor(value) { this.value = value; }
    weight() { return this.value + 1; }
  }`)();
}
const subclassesOf = (Base, count) => Array.from({ length: count }, () => class extends Base {});

// A class's first instances are larger than the rest. Those are dropped, or many classes would mean
// more memory to read as well.
function instancesOf(classes) {
  for (const Class of classes) for (let i = 0; i < 100; i++) new Class(i);
  return Array.from({ length: COUNT }, (_, i) => new classes[i % classes.length](i));
}

function chainBelow(Base, depth) {
  const chain = [Base];
  while (chain.length < depth) chain.push(class extends chain.at(-1) {});
  return chain;
}

function printTable(heading, sizes, rows) {
  const cells = (values) => values.map((value) => String(value).padStart(8)).join("");
  console.log(heading.padEnd(28) + cells(sizes));
  for (const [name, run] of Object.entries(rows)) {
    console.log(`  ${name}`.padEnd(28) + cells(sizes.map((size) => run(size).toFixed(2))));
  }
}

function measureProtocol(count, isHit) {
  const Sized = protocol("Sized", ["size"]);
  const [members, others] = [newBase(), newBase()].map((Base) => subclassesOf(Base, count));
  for (const Class of members) Sized.extend(Class);
  return measure("if (Sized.satisfies(item)) sum += i; else sum -= i;", { Sized, items: instancesOf(isHit ? members : others) });
}

printTable("receiver classes", [4, 16, 64, 256], {
  "one implementation": (count) => measure("sum += item.weight();", { items: instancesOf(subclassesOf(newBase(), count)) }),
  instanceof(count) {
    const classes = subclassesOf(newBase(), count);
    return measure("if (item instanceof Target) sum += i;", { Target: classes[1], items: instancesOf(classes) });
  },
  "protocol test, hit": (count) => measureProtocol(count, true),
  "protocol test, miss": (count) => measureProtocol(count, false),
});

function measureAtDepth(depth, expression, pickTarget) {
  const chain = chainBelow(newBase(), depth);
  return measure(expression, { Target: pickTarget(chain), items: instancesOf(subclassesOf(chain.at(-1), 4)) });
}

const classTest = "if (item instanceof Target) sum += i; else sum -= i;";
printTable("depth", [2, 8, 16, 64], {
  "one implementation": (depth) => measureAtDepth(depth, "sum += item.weight();", () => null),
  "instanceof the root": (depth) => measureAtDepth(depth, classTest, (chain) => chain[0]),
  "instanceof the deepest": (depth) => measureAtDepth(depth, classTest, (chain) => chain.at(-1)),
  "instanceof, miss": (depth) => measureAtDepth(depth, classTest, (chain) => class extends chain.at(-1) {}),
});
