// The cases of `inputs`. Without arguments it lists them. Given a case and a scale, it prints the
// milliseconds that one run takes.

const range = (count) => Array.from({ length: count }, (_, i) => i);
const scrambled = (i) => Math.imul(i, 0x9e3779b1) >>> 2;

function longFunction(statements, tag) {
  const lines = range(statements).map((i) => `if (a & ${1 << i % 30}) b = (b + a * ${i}) | 0; else a ^= b;`);
  return `/* ${tag} */ let b = 0;\n${lines.join("\n")}\nreturn b;`;
}

// The smallest size, and what to do at a size.
const CASES = {
  "string appending": [1e5, (n) => {
    let text = "";
    for (let i = 0; i < n; i++) text += "ab";
    return text.indexOf("c");
  }],
  "appending and reading": [1e4, (n) => {
    let text = "";
    for (let i = 0; i < n; i++) text += text.charCodeAt(i >> 1) & 1 ? "a" : "b";
  }],
  "array push": [1e5, (n) => {
    const array = [];
    for (let i = 0; i < n; i++) array.push(i);
  }],
  "array shift": [1e4, (n) => {
    for (const array = range(n); array.length > 0; ) array.shift();
  }],
  "array unshift": [1e4, (n) => {
    const array = [];
    for (let i = 0; i < n; i++) array.unshift(i);
  }],
  sorting: [1e4, (n) => range(n).map(scrambled).sort((a, b) => a - b)],
  "Map churn": [1e4, (n) => {
    const map = new Map();
    for (let i = 0; i < 2 * n; i++) {
      map.set(i, i);
      if (i >= n) map.delete(map.keys().next().value);
    }
  }],
  "objects as maps": [1e4, (n) => {
    const object = {};
    for (let i = 0; i < 2 * n; i++) {
      object[`k${i}`] = i;
      if (i >= n) delete object[`k${i - n}`];
    }
  }],
  JSON: [1e4, (n) => JSON.parse(JSON.stringify(range(n).map((id) => ({ id, tags: ["a", `t${id}`] }))))],
  "promise chain": [1e4, (n) => range(n).reduce((chain) => chain.then((value) => value + 1), Promise.resolve(0))],
  "live heap": [1e5, (n) => {
    let list = null;
    for (let i = 0; i < n; i++) list = { next: list, payload: [i] };
    return list;
  }],
  "parsing a long function": [1e3, (n) => Function("a", longFunction(n, Math.random()))(1)],
  "compiling a long function": [1e2, (n) => {
    const run = Function("a", longFunction(n, Math.random()));
    for (let i = 0; i < 1000; i++) Reflect.apply(run, undefined, [scrambled(i)]);
  }],
};

const [name, scale] = process.argv.slice(2);
if (name === undefined) {
  console.log(Object.keys(CASES).join("\n"));
} else {
  const [smallest, run] = CASES[name];
  // Warming up would otherwise flatter the step from the smallest size.
  for (let round = 0; round < 10; round++) await run(smallest / 10);
  const start = performance.now();
  await run(smallest * scale);
  console.log(performance.now() - start);
}
