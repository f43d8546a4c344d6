// Programs that each allocate without end, in one way. `sweep` runs them under a memory limit.
const kept = [];

function keepEach(make) {
  for (let i = 0; ; i++) kept.push(make(i));
}

// Sizes grow in steps that are small enough for one of them to land just under any limit.
function grow(use) {
  for (let size = 20_000; ; size += size >> 1) kept[0] = use(size);
}

function numbered(count, text, separator = "") {
  return Array.from({ length: count }, (_, i) => text(i)).join(separator);
}

function rope(size) {
  let text = "0123456789abcdefghijklmnopqrstuvwxyz";
  while (text.length * 2 <= size) text += text;
  return text;
}

// Reads many ropes, in the given ways, with no loop or call between them where a script is polled.
function readRopes(ways) {
  const count = 240;
  const reads = numbered(count, (i) => ways[i % ways.length].replaceAll("$", `texts[${i}]`), ",");
  const read = new Function("texts", "map", `return [${reads}]`);
  const ropes = (size) => Array.from({ length: count }, () => rope(size) + "!");
  for (let i = 0; i < 300; i++) read(ropes(36), new Map([[0, 0]]));
  for (;;) read((kept[kept.length] = ropes(1 << 20)), new Map([[0, 0]]));
}

// prettier-ignore
globalThis.hogs = {
  objects() { for (let list; ; ) list = { list }; },
  closures() { keepEach((i) => () => i); },
  classes() { keepEach(() => new (class { method() {} })()); },
  shapes() { keepEach((i) => ({ ["key" + i]: i })); },
  dictionary() { for (let i = 0, object = {}; ; i++) object["key" + i] = i; },
  prototypes() { for (let object = {}; ; ) object = Object.create(object); },
  proxies() { for (let object = {}; ; ) object = new Proxy(object, {}); },
  boundFunctions() { keepEach((i) => keepEach.bind(i, i)); },
  symbols() { keepEach((i) => Symbol.for("key" + i)); },
  errors() { keepEach((i) => new Error(i).stack); },
  generators() { function* count() { yield 1; } keepEach(count); },
  deepStack() { (function descend(a, b, c) { try { descend(a, b, c); } catch { hogs.objects(); } })(); },

  array() { keepEach((i) => i + 0.5); },
  sparseArray() { for (let i = 0; ; i++) kept[i * 200] = i; },
  filledArray() { grow((size) => new Array(size).fill(0)); },
  arrayFrom() { grow((size) => Array.from({ length: size })); },
  spread() { return [...(function* () { for (;;) yield 0; })()]; },
  concat() { for (let array = [0]; ; ) array = array.concat(array); },
  flat() { for (let array = [0]; ; ) array = [array, array].flat(); },
  sort() { grow((size) => new Array(size).fill(0).sort()); },
  argumentList() { Reflect.apply(Math.max, null, { length: 1e8 }); },
  keys() { grow((size) => Object.keys(new Uint8Array(size))); },
  forIn() { grow((size) => { for (const key in Object.create(new Uint8Array(size))) return key; }); },
  map() { for (let i = 0, map = new Map(); ; i++) map.set(i, i); },
  set() { for (let i = 0, set = new Set(); ; i++) set.add("key" + i); },
  weakMap() { const map = new WeakMap(); for (let key = kept; ; ) map.set(key, (key = {})); },
  weakRefs() { for (;;) new WeakRef({}); },
  registrations() { const registry = new FinalizationRegistry(() => {}); for (;;) registry.register(kept); },

  strings() { keepEach((i) => "text " + i); },
  appending() { for (let text = ""; ; text.charCodeAt(0)) text += "x".repeat(1000); },
  ropeNodes() { for (let text = ""; ; ) text = "ab" + text; },
  flattening() { keepEach(() => rope(1 << 20).slice(1)); },
  lateFlattening() { grow((size) => [rope(size), new Uint8Array(size).fill(1)].map((part) => part[0])); },
  sortedRopes() { Array.from({ length: 5000 }, () => rope(1 << 20)).sort(); },
  joinedRopes() { Array.from({ length: 400 }, () => rope(1 << 20)).join(""); },
  searchedRopes() { Array.from({ length: 5000 }, () => rope(1 << 20) + "a").includes(rope(1 << 20) + "b"); },
  ropesInSet() { return new Set(Array.from({ length: 5000 }, (_, i) => rope(1 << 20) + i)); },
  ropesInOneCall() { Math.max(...Array.from({ length: 400 }, () => rope(1 << 20))); },
  ropesInOneExpression() { readRopes(["$[0]", "$.slice(1)", "kept[$]", "+$", "$.link($)", "JSON.stringify($)"]); },
  ropesInCompiledCode() { readRopes(["$.charCodeAt(7)", "$ < texts[0]", "$ === texts[0]", "map.has($)"]); },
  repeat() { grow((size) => "€".repeat(size)); },
  pad() { grow((size) => "".padEnd(size, "ab")); },
  join() { grow((size) => new Array(size >> 4).join("0123456789abcdef")); },
  split() { grow((size) => "x".repeat(size).split("")); },
  replaceAll() { grow((size) => "x".repeat(size >> 6).replaceAll("x", "y".repeat(64))); },
  upperCase() { grow((size) => "ß".repeat(size).toUpperCase()); },
  localeCase() { grow((size) => "İ".repeat(size).toLocaleLowerCase()); },
  normalize() { grow((size) => "\ufdfa".repeat(size >> 2).normalize("NFKD")); },
  collate() { grow((size) => ("x".repeat(size) + "a").localeCompare("x".repeat(size) + "b")); },
  formatters() { for (const all = []; ; ) all.push(new Intl.DateTimeFormat(`en-u-xx-a${100 + all.length}`)); },
  encodeUri() { grow((size) => encodeURIComponent("€".repeat(size >> 2))); },
  parseNumbers() { grow((size) => [Number, parseFloat, parseInt, Date.parse].map((f) => f("1".repeat(size)))); },
  longMessages() { grow((size) => { try { null["é".repeat(size)]; } catch (error) { return error.stack; } }); },
  longNames() { grow((size) => Object.defineProperty(() => {}, "name", { value: "é".repeat(size) }).bind().name); },

  buffers() { keepEach(() => new Uint8Array(50_000).fill(1)); },
  smallBuffers() { keepEach(() => new ArrayBuffer(8)); },
  emptyBuffers() { keepEach(() => new ArrayBuffer(0)); },
  resizedBuffer() { const buffer = new ArrayBuffer(0, { maxByteLength: 2 ** 30 }); grow((size) => { buffer.resize(size); new Uint8Array(buffer).fill(1); }); },
  transferredBuffer() { grow((size) => new Uint8Array(size).fill(1).buffer.transfer(size + 1)); },
  typedSort() { grow((size) => new Float64Array(size >> 3).fill(1).toSorted()); },
  waiters() { for (const cell = new Int32Array(new SharedArrayBuffer(4)); ; ) Atomics.waitAsync(cell, 0, 0, 1e9); },

  bigints() { keepEach((i) => BigInt(i) << 500_000n); },
  longBigints() { grow((size) => kept.push((3n ** BigInt(Math.min(size, 2e6))).toString(2), 1n << 16_000_000n)); },
  bigintProducts() { const factor = 3n ** 20_000n; keepEach(() => factor * factor); },

  patterns() { keepEach((i) => new RegExp(`a${i}[b-z]+`)); },
  nativePatterns() { const text = "ab".repeat(2000); keepEach((i) => { const pattern = new RegExp(`(a|b)+c${i}`, "y"); pattern.test(text); return pattern; }); },
  wordLists() { grow((size) => kept.push(new RegExp(numbered(Math.min(size >> 4, 60_000), (i) => (i * 7919).toString(36), "|") + kept.length, "i"))); },
  longPattern() { grow((size) => kept.push(new RegExp("a|".repeat(Math.min(size >> 3, 150_000)) + kept.length))); },
  backtracking() { grow((size) => /(?:(a)|b)*c/y.test("a".repeat(size))); },
  matches() { grow((size) => "x".repeat(size).match(/x/g)); },
  replacements() { grow((size) => "x".repeat(size >> 3).replace(/(x)/g, (x) => x)); },

  jsonArrays() { grow((size) => JSON.parse(`[${"0,".repeat(size)}0]`)); },
  jsonObjects() { grow((size) => JSON.parse(`[${"{},".repeat(size >> 2)}0]`)); },
  jsonText() { for (let tree = ["x".repeat(1000)]; ; tree = [tree, tree]) JSON.stringify(tree); },

  evalTexts() { keepEach((i) => eval(`() => ${i} /*${" ".repeat(10_000)}*/`)); },
  evalNames() { grow((size) => eval(`(function () { ${"a;".repeat(size >> 2)} })`)); },
  evalDeclarations() { grow((size) => eval(`(function () { var ${numbered(size >> 4, (i) => "a" + i, ",")} })`)); },
  evalParameters() { grow((size) => new Function(numbered(size >> 4, (i) => "a" + i, ","), "")); },
  evalMembers() { grow((size) => eval(`() => class { ${"a\n".repeat(size >> 2)} }`)); },
  evalHoles() { grow((size) => eval(`() => [${",".repeat(size)}]`)); },
  evalLines() { grow((size) => eval(`${"\n".repeat(size)} new Error().stack`)); },
  evalLiterals() { grow((size) => eval(`"${"\\n".repeat(size)}"`)); },
  evalCode() { grow((size) => eval(`var a = 0; ${"a += 1;".repeat(size >> 4)}`)); },
  functions() { keepEach((i) => new Function(`return ${i}`)); },
  calledFunctions() { keepEach((i) => new Function(`return () => ${i}`)()); },
  compiledCode() { keepEach((i) => { const f = new Function(`let s = ${i}; for (let i = 0; i < 3000; i++) s += i; return s`); f(); return f; }); },
  largeGraphs() {
    for (let count = 200; ; count = Math.min(count * 2, 12_800)) {
      const f = new Function("o", `let s = 0; ${numbered(count, (i) => `if (o.x !== ${i}) s += o.y;`)} return s`);
      for (let i = 0; i < 200; i++) f({ x: -1, y: 1 });
      kept.push(f, new Uint8Array(count * 200).fill(1));
    }
  },

  reactions() { for (const promise = new Promise(() => {}); ; ) promise.then(keepEach); },
  jobs() { for (;;) queueMicrotask(keepEach); },
  rejections() { for (;;) Promise.reject(0); },
  asyncCalls() { (async function branch() { await 0; branch(); branch(); })(); },
  timers() { for (;;) setTimeout(keepEach, 1e6); },
  immediates() { for (;;) setImmediate(keepEach); },
  ticks() { for (;;) process.nextTick(keepEach); },
  printing() { grow((size) => print("€".repeat(size))); },
  logging() { grow((size) => console.log("é".repeat(size))); },
  printingMany() { print(...new Array(5000).fill(rope(1 << 20))); },
  loggingMany() { console.log(...new Array(400).fill(rope(1 << 20))); },
  encoding() { grow((size) => new TextDecoder().decode(new TextEncoder().encode("é".repeat(size)))); },
  longPaths() { grow((size) => require("fs").existsSync("€".repeat(size))); },
};
