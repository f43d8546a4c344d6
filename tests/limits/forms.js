// Makers of input that is large in one way. Each takes a count, and returns a function that uses it.

function chain(count, first, wrap) {
  while (count--) first = wrap(first);
  return first;
}
const list = (count, item, separator = "") => Array.from({ length: count }, (_, i) => item(i)).join(separator);
const nest = (open, core = "", close = "") => (count) => open.repeat(count) + core + close.repeat(count);
const each = (item, separator, before = "", after = "") => (count) => before + list(count, item, separator) + after;
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

// Source text may use `a`, which is a function that returns itself and has itself as `a` and `0`.
const anything = function () {
  return anything;
};
Object.assign(anything, { a: anything, 0: anything, *[Symbol.iterator]() { yield anything; } });
const running = (makeText) => (count) => {
  const text = makeText(count);
  return () => Function("a", "b", text)(anything);
};
const matching = (flags) => (makeText) => (count) => {
  const text = makeText(count);
  // The second search is long enough to be compiled.
  return () => [RegExp(text, "y" + flags)].map((pattern) => pattern.test("a") + pattern.test("a".padEnd(5000)));
};
const using = (make, use) => (count) => {
  const input = make(count);
  return () => use(input);
};

const arrays = (count) => chain(count, 0, (item) => [item]);
const objects = (count) => chain(count, 0, (a) => ({ a }));
const proxies = (count) => chain(count, function () {}, (target) => new Proxy(target, {}));
const prototypes = (count) => chain(count, { a: 1 }, (parent) => Object.create(parent));
const bound = (...rest) => (count) => chain(count, function () {}, (target) => target.bind(...rest));

// These may be limited by the stack.
const deepForms = {
  ...mapValues({
    parentheses: nest("(", "a", ")"),
    "array literals": nest("[", "a", "]"),
    "object literals": nest("b = {a:", "a", "}"),
    "computed keys": nest("b = {[", "a", "]: 1}"),
    spreads: nest("[...", "a", "]"),
    templates: nest("`${", "1", "}`"),
    "tagged templates": nest("a`${", "1", "}`"),
    arguments: nest("a(", "a", ")"),
    indexes: nest("a[", "0", " && 0]"),
    "new": nest("new ", "a"),
    "unary operators": nest("!", "a"),
    "typeof": nest("typeof ", "a"),
    "delete": nest("delete ", "a.b"),
    exponents: nest("b ** ", "b"),
    assignments: nest("b = ", "a"),
    "logical assignments": nest("b ??= ", "a"),
    conditionals: nest("b ? a : ", "a"),
    consequents: nest("a ? ", "a", " : b"),
    conditions: (count) => `if (${nest("!(a && ", "a", ")")(count)});`,
    properties: (count) => "a" + ".a".repeat(count),
    "optional chains": (count) => "a" + "?.a".repeat(count),
    calls: (count) => "a" + "()".repeat(count),
    tags: (count) => "a" + "``".repeat(count),
    imports: (count) => "if (b) " + nest("import(", "a", ")")(count),
    yields: (count) => `(function* () { ${nest("yield ", "a")(count)} })().next()`,
    awaits: (count) => `(async () => ${nest("await ", "a")(count)})()`,
    arrows: nest("b => ", "a"),
    "async arrows": nest("async (b) => ", "a"),
    "called arrows": nest("(() => ", "a", ")()"),
    "default parameters": nest("((b = ", "a", ") => b)()"),
    "parenthesized assignments": nest("(b = ", "a", ")"),
    "calls of async": (count) => "var async = a;" + nest("async(b = ", "a", ")")(count),
    functions: nest("function f() {", "a", "} f();"),
    methods: nest("({ m() {", "a", "} }).m()"),
    heritage: (count) => "b = " + nest("class extends ", "a", " {}")(count),
    fields: nest("new class { b = ", "a", "}"),
    "static blocks": nest("class A { static {", "a", "} }"),
    "array patterns": (count) => `var ${nest("[", "c", "]")(count)} = a`,
    "object patterns": (count) => `var ${nest("{a:", "c", "}")(count)} = a`,
    "assigned array patterns": (count) => `${nest("[", "b", "]")(count)} = a`,
    "assigned object patterns": (count) => `(${nest("{a:", "b", "}")(count)} = a)`,
    "patterns in defaults": nest("[b = ", "a", "] = a"),
    blocks: nest("{", "a", "}"),
    "captured scopes": nest("{ let c = () => c;", "a", "}"),
    "if": nest("if (a) ", "a"),
    "else": nest("if (b); else ", "a"),
    "while": nest("while (b) ", "a"),
    "do": nest("do ", "a;", "while (b);"),
    "for": nest("for (let c = 0; c < 1; c++) ", "a"),
    "for-in": nest("for (let c in 'a') ", "a"),
    "for-of": nest("for (let c of a) ", "return"),
    "switch": nest("switch (a) { default: ", "a", "}"),
    "try": nest("try {", "return", "} finally {}"),
    "catch": nest("try { throw a } catch (c) {", "a", "}"),
    "finally": nest("try {} finally {", "a", "}"),
    "using": nest("{ using c = null;", "return", "}"),
    "with": nest("with (a) ", "b"),
    labels: each((i) => `l${i}: `, "", "", "a"),
    evals: (count) => `var c = ${count}, text = "c-- && eval(text)"; eval(text)`,
  }, running),
  ...mapValues({
    "groups in a pattern": nest("(?:b|", "a", ")"),
    "captures in a pattern": nest("(", "a", ")"),
    "loops in a pattern": nest("(?:", "a", "b?)?"),
    lookaheads: nest("(?=", "a", ")"),
    lookbehinds: nest("(?<!", "a", ")"),
    "classes in a pattern": nest("[", "a", "]"),
  }, matching("v")),
  "parsed JSON arrays": using(nest("[", "", "]"), JSON.parse),
  "parsed JSON objects": using(nest('{"a":', "0", "}"), JSON.parse),
  "revived JSON": using(nest("[", "", "]"), (text) => JSON.parse(text, (key, value) => value)),
  "arrays as JSON": using(arrays, JSON.stringify),
  "objects as JSON": using(objects, (value) => JSON.stringify(value, (key, item) => item)),
  flat: using(arrays, (array) => [array].flat(Infinity)),
  join: using(arrays, String),
  ...mapValues({
    "get through proxies": (proxy) => proxy.a,
    "set through proxies": (proxy) => (proxy.a = 1),
    "has through proxies": (proxy) => "a" in proxy,
    "delete through proxies": (proxy) => delete proxy.a,
    "define through proxies": (proxy) => Reflect.defineProperty(proxy, "a", {}),
    "describe through proxies": (proxy) => Reflect.getOwnPropertyDescriptor(proxy, "a"),
    "keys through proxies": Reflect.ownKeys,
    "getPrototypeOf through proxies": Reflect.getPrototypeOf,
    "setPrototypeOf through proxies": (proxy) => Reflect.setPrototypeOf(proxy, null),
    "isExtensible through proxies": Reflect.isExtensible,
    "preventExtensions through proxies": Reflect.preventExtensions,
    "call through proxies": (proxy) => proxy(),
    "construct through proxies": (proxy) => new proxy(),
  }, (use) => using(proxies, use)),
  "calls of bound functions": using(bound(), (last) => last()),
  "bound arguments": using(bound(null, 1), (last) => last()),
  "bound constructors": using(bound(), (last) => new last()),
  "instanceof bound functions": using(bound(), (last) => ({}) instanceof last),
  "delegating generators": using((count) => chain(count, [1], function* (inner) { yield* inner; }), Array.from),
  "iterator helpers": using((count) => chain(count, [1].values(), (inner) => inner.drop(0)), Array.from),
};

// These are limited by memory, or by a number.
const wideForms = {
  ...mapValues({
    statements: each(() => "a();"),
    sums: each(() => "b", "+"),
    "sums of strings": each(() => "'abc'", "+"),
    commas: each(() => "a", ","),
    conjunctions: each(() => "a", "&&"),
    "nullish operators": each(() => "b", "??"),
    variables: each((i) => `var c${i} = a;`),
    "captured variables": each((i) => `let c${i} = () => c${i};`),
    "variables in blocks": each((i) => `{ let c${i} = a; }`),
    "functions in blocks": each((i) => `{ function c${i}() {} }`),
    "repeated functions": each(() => `{ function c() {} }`),
    "free names": each((i) => `typeof c${i};`),
    parameters: each((i) => `c${i}`, ",", "(function (", ") { return arguments })()"),
    "arrow parameters": each((i) => `c${i} = 1`, ",", "((", ") => a)()"),
    "written arguments": each(() => "a", ",", "a(", ")"),
    elements: each((i) => (i % 2 ? "a" : i), ",", "[", "]"),
    "literal properties": each((i) => `c${i}: a`, ",", "({", "})"),
    "pattern properties": each((i) => `c${i}: b`, ",", "({", ", ...b} = a)"),
    "template parts": each(() => "${b}c", "", "`", "`"),
    constants: each((i) => `b = ${i}.5; b = "c${i}";`),
    "number cases": each((i) => `case ${i}: break;`, "", "switch (a) {", "}"),
    "string cases": each((i) => `case "${i}": b++;`, "", "switch (a) {", "}"),
    loops: each(() => "while (b) a();"),
    handlers: each(() => "try { a() } catch {}"),
    "exits through finally": each((i) => `if (b) return ${i};`, "", "try {", "} finally { a() }"),
    resources: each((i) => `using c${i} = null;`),
    suspensions: each(() => "yield;", "", "[...function* () {", "}()]"),
    "class methods": each((i) => `c${i}() {}`, "", "new class {", "}"),
    "private names": each((i) => `#c${i} = 1; m${i}() { this.#c${i} }`, "", "new class {", "}"),
    "digits of a number": each(() => "12345678"),
    "escapes in a name": each(() => "\\u0061", "", "var "),
  }, running),
  ...mapValues({
    "text of a pattern": each(() => "ab"),
    alternatives: each((i) => `b${i}`, "|"),
    "optional terms": each(() => "b?"),
    "starred terms": each(() => "(?:bc)*"),
    captures: each(() => "()"),
    "named captures": each((i) => `(?<c${i}>)\\k<c${i}>`),
    "captures of one name": each(() => "(?<c>b)", "|"),
    "members of a class": each((i) => `\\u{${(0xfffff - 2 * i).toString(16)}}`, "", "[", "]"),
    "strings of a class": each((i) => `b${i}`, "|", "[\\q{", "}]"),
  }, matching("v")),
  backtracking: using(each(() => "ab"), (text) => /^(?:(a)|.b?)*$/.exec(text)),
  "JSON elements": using(each((i) => `"${i}"`, ",", "[", "]"), (text) => JSON.stringify(JSON.parse(text))),
  "JSON properties": using(each((i) => `"c${i}":0`, ",", "{", "}"), (text) => JSON.stringify(JSON.parse(text, (key, value) => value))),
  "comments in a date": using(nest("(", "", ")"), Date.parse),
  "spread arguments": using((count) => Array(count).fill(1), (items) => ((...rest) => Math.max(...rest))(...items)),
  "a rope": (count) => () => chain(count, "", (text) => `a${text}b`).indexOf("c"),
  prototypes: (count) => () => {
    const last = prototypes(count);
    for (const key in last) last[key] = last.b ?? last instanceof Map;
  },
  "changed prototypes": (count) => () => {
    const first = {};
    const last = chain(count, first, (parent) => Object.create(parent));
    Object.setPrototypeOf(first, { a: last.a });
    return last.a;
  },
  subclasses: (count) => () => chain(count, class { static a = 1; }, (parent) => class extends parent {}).a,
  promises: (count) => () => chain(count, Promise.resolve(), (promise) => promise.then()),
};
