// The functions of node:util and node:console, and the options of inspect.
const util = require("util");

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

function load(name, callback) {
  callback(null, name);
}
load.cache = "kept";
const promised = util.promisify(load);
console.log(promised.length, promised.cache, util.promisify(promised) === promised);
console.log(
  util.callbackify(async function fetch(a, b) {}),
  util.deprecate(load, "old").length,
);

const style = (format, text) => escape(util.styleText(format, text, { validateStream: false }));
console.log(style(["bold", "#f80"], "a"), style("red", "a\x1b[39mb"));
console.log(util.diff("abcde", "bxde!"), util.getSystemErrorName(-2));
const env = util.parseEnv("export A=\"x\\ny\" # c\r\n#B=1\nC= a b # c\nbad\nD='q\nr'");
console.log(Object.entries(env).sort());

const locate = () => util.getCallSites(1)[0];
console.log(locate().functionName, locate().scriptName === __filename);

const options = {
  force: { type: "boolean", short: "f" },
  name: { type: "string", short: "n", multiple: true },
  colour: { type: "boolean", default: true },
};
for (const line of [
  "-fnx --name=y -n z p -- -f",
  "--no-colour",
  "--other",
  "-n",
  "-n -f",
  "--force=1",
]) {
  const config = { args: line.split(" "), options, allowPositionals: true, allowNegative: true };
  show(line, () => JSON.stringify(util.parseArgs(config)));
}
show("tokens", () =>
  JSON.stringify(util.parseArgs({ args: ["-ab", "--c=d"], strict: false, tokens: true })),
);

const type = new util.MIMEType('Text/HTML ; Charset="a\\"b"; bad; x=1;x=2');
console.log(type.essence, [...type.params], `${type}`);
show("no subtype", () => new util.MIMEType("text"));

class Lazy {
  get size() {
    return 1;
  }
}
const trapped = new Proxy({ a: 1 }, { get: () => console.log("a trap ran") });
for (const [value, settings] of [
  [trapped],
  [new Proxy([], {}), { showProxy: true }],
  [[-1234567.12345, 1000n], { numericSeparator: true }],
  [new Lazy(), { showHidden: true, getters: true }],
  [
    {
      get a() {
        return 1;
      },
      set a(value) {},
      get b() {
        return 2;
      },
    },
    { getters: "get" },
  ],
  [{ a: { b: "x".repeat(80), c: new Set([1]) } }, { compact: true }],
  [Object.assign(new Array(2e5).fill(0), { b: 1, a: 2 }), { maxArrayLength: 1, sorted: true }],
  [Object.assign(Buffer.of(1), { name: 2 })],
]) {
  console.log(util.inspect(value, settings));
}

const lines = [];
const sink = (name) => ({
  write: (text) => lines.push(name + text),
  listenerCount: () => 1,
  removeListener() {},
});
const own = new console.Console({
  stdout: sink("out "),
  stderr: sink("err "),
  groupIndentation: 1,
  inspectOptions: { depth: 0 },
});
own.group("a");
own.warn({ b: {}, c: [1] });
console.log(lines, require("console") === console, console instanceof console.Console);
console.table(new Map([["ｋ漢😀e\u0301", 1]]).entries());

{
  const { inspect } = require("node:util");
  const keys = [{ b: 1 }, { a: 2 }, Symbol("c")];
  const weakly = [new WeakSet(keys), new WeakMap(keys.map((key, index) => [key, index]))];
  console.log(inspect(weakly), inspect(weakly, { showHidden: true }));
  console.log(inspect(weakly[0], { showHidden: true, maxArrayLength: 0 }));
}
