// What node:vm adds to an error's stack, and its cached data.
const vm = require("node:vm");

function headOf(action) {
  try {
    action();
  } catch (error) {
    return error.stack.split("\n    at ")[0].replace(/ *\^+/, "^");
  }
  return undefined;
}
const failing = "1;\nthrow new RangeError('far')";
console.log(headOf(() => vm.runInThisContext(failing, { filename: "a.js" })));
console.log(headOf(() => vm.runInNewContext(failing, {}, { displayErrors: false })));
console.log(headOf(() => vm.runInNewContext("run()", { run: () => vm.runInThisContext(failing) })));
console.log(headOf(() => new vm.Script("let 1", "b.js")).split("SyntaxError")[0]);

const cachedData = new vm.Script("((n) => n * 2)(21)").createCachedData();
const loaded = new vm.Script("((n) => n * 2)(21)", { cachedData });
const other = new vm.Script("7", { cachedData });
console.log(loaded.cachedDataRejected, loaded.runInThisContext());
console.log(other.cachedDataRejected, other.runInThisContext());
console.log(new vm.Script("8", { produceCachedData: true }).cachedDataProduced);

// As test runners use contexts: with a copy of `process`, a loader for `import()` that is never
// called, and a hook for stacks that is set outside.
const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(process));
Object.getPrototypeOf(process).constructor.call(copy);
copy.env = { NAME: "copy" };
console.log(process.env.NAME === "copy", typeof copy.stdout);
const parsingContext = vm.createContext();
const options = { parsingContext, importModuleDynamically() {} };
Error.prepareStackTrace = () => "outer";
console.log(vm.compileFunction("return new Error().stack ?? import('a')", [], options)());
console.log(vm.runInNewContext("Error.prepareStackTrace = () => 'inner'; new Error().stack"));
