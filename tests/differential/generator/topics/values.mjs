// The kinds of expression that all topics add to, and their simplest forms.
//
//   number    is one, until a surprise comes      object    has the fields x and y
//   value     anything                            receiver  an object that also has the method m
//   stored    a value that is safe to keep        maybe     a receiver, or null or undefined
import { closureScope } from "../functions.mjs";
import { Rank, above, nameOf, when } from "../grammar.mjs";

// A string that is kept could double in length each time round.
const bounded = (template, bound) => (scope) => {
  const text = scope.expand(template);
  return /\+ |`|concat/.test(text) ? scope.expand(bound).replace("_", () => text) : text;
};

// Computes a value once, and uses it several times.
const sharing = (use) => (scope) => {
  const name = scope.grammar.freshName("t");
  const inner = closureScope(scope).focusedOn(name, "number");
  const text = inner.with({ depth: Math.max(scope.depth, 1) }).expand(use);
  return `((${name}) => ${text})(${scope.with({ depth: 1 }).expand("@number")})`;
};

const counter = when(
  (scope) => scope.counters.length > 0,
  (scope) => scope.random.pick(scope.counters),
);
const self = when((scope) => scope.hasThis, "this", "this");

export default {
  name: "values",
  isCore: true,
  always: {
    local: [
      nameOf("number"),
      nameOf("number"),
      counter,
      when((scope) => scope.names.number.length === 0, "@literal"),
    ],
    variable: [nameOf("number")],
    literal: [
      "@{0 1 1 2 2 3 3 4 5 7 8 31 255}",
      "@{0 1 2 3 10 1000 65535 0.5 (-1) (-4) 1073741824 2147483647}",
    ],
    index: ["@number & @{3 7 7}", "@local & 7", "@{0 1 2 3 @local}", counter],
    numberLeaf: ["@local", "@local", "@local", "@literal"],
    value: ["@number", "@number", "@condition"],
    valueLeaf: ["@local", "@local", "@{@literal @literal undefined null true}"],
    conditionLeaf: ["(@local @{< > <= >= === !==} @{@literal @local})", "(@local & @{1 3 4})"],
    rarely: ["(@local @{=== <} 0)", "((@local & @{7 7 15}) === @{1 2 5})", "(@local % 5 === 2)"],
    stringLeaf: [
      nameOf("string"),
      "words[@local & 3]",
      '@{"ab" "abcdefgh" "" "7" "x" "\\u20acuro"}',
    ],
    arrayLeaf: [nameOf("array"), "@{numbers numbers reals}"],
    receiverLeaf: [nameOf("receiver"), nameOf("receiver"), self, "@pooled"],
    pooled: ["@pool[@local & @{1 3 7 7 31}]"],
    // Most changes befall the same one, which so gets a history.
    victim: [
      ({ grammar, random }) => grammar.once("victim", () => `${random.pick([1, 2, 3, 6, 7])}`),
    ],
    member: ["@pool[@{@victim @victim 0 1 2}]"],
    objectLeaf: [nameOf("object"), nameOf("object"), "@receiverLeaf"],
    storedNumber: [bounded("@number", "@{(_-0) (_|0) trim(_)}")],
    stored: ["@storedNumber", "@storedNumber", bounded("@value", "trim(_)")],
    storedString: [bounded("@string", "trim(_)")],
  },
  some: {
    number: ["(@condition ? @number : @number)", sharing("@number"), "(@condition ? 1 : @local)"],
    value: [
      "(@value @{&& || ??} @value)",
      "(@condition ? @value : @value)",
      "(typeof @value)",
      "(void @number)",
      above(Rank.accessor, "@object", "@string"),
    ],
    argument: ["@number", "@number", "@local", "@value"],
  },
  declarations: {
    poolOf: `function poolOf(make) {
const pool = [];
for (let i = 0; i < 32; i++) pool[i] = Reflect.apply(make, null, [i]);
return pool;
}`,
    trim: 'const trim = (a) => (typeof a === "string" ? a.slice(0, 6) : a);',
    // Lets a change happen in the middle of a function.
    "tick|fuse": `var fuse = -1, effect = () => {};
function tick(a) { if (fuse-- === 0) effect(); return a; }`,
    "g0|g1|g2": "var g0 = 1, g1 = 2.5;\nlet g2 = 3;",
  },
  changes: { "g0|g1|g2": ["@{g0 g1 g2} = @{0.25 'g' 7 undefined}"] },
  summaries: { "g0|g1|g2": "logAll([g0, g1, g2])" },
};
