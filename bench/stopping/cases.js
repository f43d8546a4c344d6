// Work that is slow to finish. Each case makes its data, up to 64 MB, and returns the work.
const MB = 1 << 20;
const numbers = (count) => Array.from({ length: count }, (_, i) => Math.imul(i, 2654435761) >> 1);
const text = (count, unit = "x") => unit.repeat(count);
const records = (count) => Array.from({ length: count }, (_, i) => ({ id: i, name: "n" + i }));
const keyed = (count) => Object.fromEntries(numbers(count).map((n) => ["k" + n, n]));
const on = (data, work) => () => work(data);

// prettier-ignore
globalThis.cases = {
  loop: () => () => { for (let i = 0; ; i = (i + 1) | 0); },
  recursion: () => on(80, function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }),
  collecting: () => on(records(900_000), (all) => { for (let i = 0; i < all.length; i++) all[i] = { id: i, name: all[i].name }; }),
  linkedList: () => () => { let list; for (let i = 0; i < 2 * MB; i++) list = { list }; },
  weakMap: () => () => { const map = new WeakMap(); for (let i = 0, key = map; i < MB / 2; i++) map.set(key, (key = {})); },
  promiseChain: () => () => new Promise(function again(resolve) { resolve(Promise.resolve().then(() => new Promise(again))); }),
  awaiting: () => async () => { for (;;) await 0; },
  atomicsWait: () => on(new Int32Array(new SharedArrayBuffer(4)), (cell) => Atomics.wait(cell, 0, 0)),

  backtracking: () => on(text(60), (s) => /(x+x+)+y/.test(s)),
  scanning: () => on(text(60 * MB), (s) => /x*[yz]|[ab]/.test(s)),
  backReference: () => on(text(8 * MB), (s) => /(x*)\1\1y/i.test(s)),
  regexpReplace: () => on(text(16 * MB), (s) => s.replace(/x/g, "y")),
  regexpSplit: () => on(text(4 * MB), (s) => s.split(/(?:)/)),
  regexpCompile: () => on(text(100_000, "[a-k]x|"), (s) => new RegExp(s + Math.random(), "i").test("")),

  sortNumbers: () => on(numbers(2 * MB), (a) => a.toSorted((x, y) => x - y)),
  sortAsText: () => on(numbers(MB / 2), (a) => a.toSorted()),
  sortLongStrings: () => on(Array.from({ length: 2000 }, () => 0), (a) => { const s = text(30 * MB); a.map((_, i) => s.slice(i)).sort(); }),
  sortTyped: () => on(Float64Array.from(numbers(3 * MB)), (a) => a.toSorted()),
  sortBytes: () => on(new Uint8Array(30 * MB).map((_, i) => i * 7), (a) => a.toSorted()),
  join: () => on(numbers(2 * MB), (a) => a.join()),
  fill: () => on(new Array(7 * MB).fill(0), (a) => a.fill(1.5)),
  fillHuge: () => on({ length: 2 ** 50 }, (a) => Array.prototype.lastIndexOf.call(a, 1)),
  fillTyped: () => on(new Uint8Array(60 * MB), (a) => a.fill(1).reverse()),
  convertTyped: () => on(new Uint8Array(20 * MB), (a) => new Float16Array(a)),
  searchTyped: () => on(new Uint8Array(60 * MB), (a) => a.lastIndexOf(1) + a.indexOf(1)),
  arrayIndexOf: () => on(numbers(6 * MB), (a) => a.indexOf("x") + a.includes(0.5)),
  searchLongStrings: () => on([text(20 * MB) + "a", text(20 * MB) + "b"], ([a, b]) => new Array(10_000).fill(a).indexOf(b)),
  arrayCopies: () => on(numbers(2 * MB), (a) => [...a.concat(0).reverse().slice(1)].splice(1, 1)),
  flat: () => on(new Array(2000).fill(numbers(2000)), (a) => a.flat()),
  keys: () => on(keyed(400_000), (o) => Object.entries(o)),
  assign: () => on(keyed(400_000), (o) => Object.freeze({ ...o })),
  sparseKeys: () => on(Object.fromEntries(numbers(MB).map((n) => [n >>> 0, 0])), (o) => Reflect.ownKeys(o)),
  set: () => on(numbers(MB), (a) => new Set(a).union(new Set(a))),
  prototypeChain: () => on(numbers(300_000).reduce((o) => Object.create(o), {}), (o) => o.missing + (o instanceof Map)),

  repeat: () => () => text(60 * MB),
  flatten: () => () => { let s = "ab"; for (let i = 0; i < 24; i++) s += s; return s[0]; },
  indexOf: () => on(text(30 * MB), (s) => s.indexOf(text(1000) + "y" + text(1000))),
  lastIndexOf: () => on(text(30 * MB), (s) => s.lastIndexOf(text(1000) + "y" + text(1000))),
  replaceAll: () => on(text(16 * MB), (s) => s.replaceAll("x", "yz")),
  split: () => on(text(4 * MB, "x,"), (s) => s.split(",")),
  upperCase: () => on(text(30 * MB), (s) => s.toUpperCase()),
  unicodeCase: () => on(text(15 * MB, "ж"), (s) => s.toUpperCase()),
  normalize: () => on(text(8 * MB, "é"), (s) => s.normalize("NFD")),
  combiningMarks: () => on(text(30_000, "\u0301\u0323"), (s) => s.normalize("NFD")),
  localeCompare: () => on([text(8 * MB, "é"), text(8 * MB, "É")], ([a, b]) => a.localeCompare(b)),
  trim: () => on(text(60 * MB, " "), (s) => s.trim() + Number(s)),
  hashing: () => on(text(60 * MB), (s) => new Set([s.slice(1)])),
  encodeUri: () => on(text(3 * MB, "€"), (s) => decodeURIComponent(encodeURIComponent(s))),
  parseNumber: () => on(text(30 * MB, "1"), (s) => parseFloat(s) + parseInt(s) + Date.parse(s)),

  jsonParse: () => on(JSON.stringify(records(500_000)), JSON.parse),
  jsonParseString: () => on(`"${text(15 * MB, "\\n")}"`, JSON.parse),
  jsonStringify: () => on(records(600_000), JSON.stringify),
  jsonQuote: () => on(text(15 * MB, "\n"), JSON.stringify),

  bigintMultiply: () => on(3n ** 330_000n, (n) => (n * n) / (n + 1n)),
  bigintPower: () => () => 3n ** 660_000n,
  bigintText: () => on(3n ** 660_000n, (n) => BigInt(n.toString())),

  parsing: () => on(text(MB, "a.b(c);"), (s) => new Function(s)),
  longComment: () => on(`/*${text(20 * MB)}*/`, (s) => new Function(s)),
  generating: () => on(text(200_000, "if (a) a = b + 1;"), (s) => new Function("a", "b", s)()),
  compiling: () => on(text(10_000, "if (o.x) s += o.y;"), (s) => { const f = new Function("o", `let s = 0; ${s}`); for (let i = 0; i < 200; i++) f({ x: 1, y: 1 }); }),
};
