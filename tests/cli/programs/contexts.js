// node:vm: a sandbox is the global object of its context.
const vm = require("vm");

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

const sandbox = vm.createContext({ count: 1, Math: "shadowed", gone: 1 });
const run = (code, options) => vm.runInContext(code, sandbox, options);
run("count++; var declared = 1; assigned = 2; let lexical = 3; delete gone");
run("function next() { return ++declared; }");
show("from outside", () => Object.entries(sandbox).sort());
show("a later call", () => [sandbox.next(), sandbox.declared]);
sandbox.declared = 10;
show("a later assignment", () => sandbox.next());
const readLate = run("() => typeof late");
sandbox.late = 1;
show("a later property", readLate);
const inner = Object.setPrototypeOf(run("this"), { inherited: 1 });
sandbox.later = 2;
show("another prototype", () => [inner.inherited, inner.later]);
delete sandbox.Math;
show("from inside", () =>
  run("[lexical, typeof Math, typeof require, this === globalThis].join()"),
);
show("missing", () => run("missing"));
show("declared again", () => run("function next() { return 0; } next()"));
show("own built-ins", () => [
  run("[]") instanceof Array,
  Array.isArray(run("[]")),
  run("[{ a: new Map() }]"),
]);
show("not a context", () => [vm.isContext(sandbox), vm.runInContext("1", {})]);

show("timeout", () => run("for (;;) try { for (;;); } catch {}", { timeout: 20 }));
show("in time", () => run("count + 1", { timeout: 60000 }));
show("no eval", () =>
  vm.runInNewContext("eval('1')", {}, { contextCodeGeneration: { strings: false } }),
);

const script = new vm.Script("total = (this.total ?? 0) + 1");
show("one script", () => [
  script.runInNewContext({ total: 5 }),
  script.runInNewContext(),
  script.runInThisContext(),
  total,
]);
show("syntax", () => new vm.Script("1 +"));
show(
  "position",
  () =>
    /name\.js:\d+:\d+/.exec(
      run("new Error().stack", { filename: "name.js", lineOffset: 2, columnOffset: 4 }),
    )[0],
);
show("function", () =>
  vm.compileFunction("return [a, b, count].join()", ["a"], {
    parsingContext: sandbox,
    contextExtensions: [{ b: 2 }],
  })(1),
);
const plain = vm.createContext(vm.constants.DONT_CONTEXTIFY);
show("no sandbox", () => vm.runInContext("globalThis", plain) === plain);

run("Promise.resolve().then(() => declared = 'by a job')");
setImmediate(() => console.log(sandbox.declared));
