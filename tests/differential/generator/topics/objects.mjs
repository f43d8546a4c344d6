// Properties of objects of many shapes, and the changes that can befall an object.
import { smallBody } from "../functions.mjs";
import { NO_NAMES, Rank, above, nameOf, when } from "../grammar.mjs";
import { times } from "../random.mjs";
import { loop } from "./control.mjs";

export const methodBody = (scope) => smallBody(scope, ["a"], { rank: Rank.method, hasThis: true });

export function accessors(scope, separator) {
  const names = { ...NO_NAMES, number: ["this.x", "this.y"] };
  const inner = scope.with({ names, counters: [], rank: Rank.accessor, depth: 1 });
  const getter = inner.expand("get p() { return @{@storedNumber @local tick(@local)}; }");
  return scope.random.oneIn(4) ? getter : `${getter}${separator}\nset p(a) { this.y = a; }`;
}

// Tests whether there is an object, and dwells on it if so.
export const ifPresent = (use) => (scope) => {
  const name = scope.grammar.freshName("t");
  const inner = scope.focusedOn(name, "receiver", "object").with({ depth: 0, hasThis: false });
  const isPresent = "@{_ _!=null _!==undefined&&_!==null _!==undefined typeof(_)==='object'&&_}";
  const alsoHolds = scope.random.oneIn(2) ? " && _.@{x y} @{=== !== < >=} @local" : "";
  const test = inner.expand(isPresent + alsoHolds).replaceAll("_", name);
  return `{\nlet ${name} = ${scope.expand("@maybe")};\nif (${test}) ${inner.expand(use)}\n}`;
};

// Plain objects that get their method and accessors from one of two prototypes, or have their own.
function things(scope) {
  const prototype = () => `{\nm(a) ${methodBody(scope)},\n${accessors(scope, ",")},\nt: 5,\n}`;
  const baseCount = scope.random.pick([1, 2, 2]);
  const literals = times(scope.random.pick([1, 2, 4, 8, 8, 20]), (i) =>
    scope.expand(
      `(i) => ({ __proto__: bases[${i % baseCount}], ${i > 1 ? `k${i}: 0, ` : ""}@fields }),`,
    ),
  );
  return `var bases = [${prototype()}, ${prototype()}];
var things = [\n${literals.join("\n")}\n];
things = poolOf((i) => things[i % things.length](i));`;
}

// What can happen to one of a pool's objects, or to a prototype: `_` stands for it.
const ALTERATIONS = [
  ...times(4, () => "_.m = function (a) @methodBody"),
  "_.@{x y z t p} = @{9 9 0.5 'tag' undefined}",
  "delete _.@{x y z t m p}",
  "_.extra = 1;\n_.more = 2;\ndelete _.extra",
  "delete _.x;\n_.x = 1",
  "for (let i = 0; i < @{12 40 200}; i++) _['key' + i] = i",
  "Object.defineProperty(_, '@{x y p t}', { value: 14, configurable: true })",
  "Object.defineProperty(_, '@{x y t}', { get: () => g0++, set: tick, configurable: true })",
  "Object.@{freeze seal preventExtensions}(_)",
  "Object.setPrototypeOf(_, @{@prototype @prototype @prototype null})",
  "Object.setPrototypeOf(_, new Proxy(Object.getPrototypeOf(_), {}))",
  "_.link = @member",
];

// How the victim in a pool may differ from the others from the start.
export const setApart = (pool) => (scope) => {
  const changes = [
    "",
    "delete _.x;\n_.x = 1;",
    "_.extra = 1;\n_.more = 2;\ndelete _.extra;",
    "Object.create(_);",
  ];
  const text = scope.expand(scope.random.pick(changes).replaceAll("_", `${pool}[@victim]`));
  return text && `try {\n${text}\n} catch (error) { failed(error); }`;
};

const REPLACEMENTS = [
  "_ = Object.create(@{_ @member @prototype})",
  "_ = @{@prototype @member}",
  "_ = new Proxy(_, {})",
  "_ = new Proxy(_, { get: (target, key) => tick(target[key]) })",
  "_ = Object.assign(function () {}, { x: 1, y: 2, m: Math.abs })",
  "_ = @{5 'text' null undefined [] true}",
];

// One change, or a few in a row, to an object that `template` names.
export const alter = (template, isReplaceable) => (scope) => {
  const target = scope.expand(template);
  const choices = isReplaceable && scope.random.oneIn(4) ? REPLACEMENTS : ALTERATIONS;
  return scope.random
    .few(2, choices)
    .map((change) => scope.expand(change.replaceAll("_", target)))
    .join(";\n");
};

export const PROBES = ["m", "m", "m", "@{t p}", "@{m(b) x z=b}"].map(
  (use) => `@pool[a & @{7 31}].${use}`,
);

const assign = (kind) =>
  when(nameOf(kind)[0].condition, (scope) =>
    scope.expand(`${scope.random.pick(scope.names[kind])} = @${kind};`),
  );

export default {
  name: "objects",
  weight: 5,
  always: {
    methodBody: [methodBody],
    pool: ["things"],
    prototype: ["bases[@{0 1}]"],
    number: ["@object.@{x y}"],
    value: ["@pooled.@{m m t p}"],
    probe: PROBES,
  },
  some: {
    fields: [
      "x: i, y: 2",
      "y: 1, x: i",
      "x: i, y: 0.5, z: 3",
      "x: i, y: 1, link: i & 1 ? bases[0] : null",
    ],
    object: [
      "@receiver",
      "({ x: @storedNumber, y: @storedNumber })",
      "({ y: @local, x: @storedNumber, z: @stored })",
      "({ ...@object, y: @storedNumber })",
      "({ x: 1, y: 2, [names[@index & 3]]: @storedNumber })",
      "(@condition ? @object : @object)",
      "({ get x() { return tick(3); }, set x(a) { this.y = a; }, y: @storedNumber })",
      `({ ${times(70, (i) => `k${i}: 1`)}, x: @local, y: @storedNumber })`,
      "Object.assign({}, @object)",
      "Object(@object)",
      "Object.create(@{single bases[0] @receiver})",
      "(@condition ? { x: @storedNumber, y: 1 } : { x: 2, y: @storedNumber })",
      "single",
    ],
    receiver: ["@pooled", "(@maybe ?? @receiver)", "(@condition ? @receiver : @receiver)"],
    maybe: [
      "@receiver.link",
      "(@condition ? @receiver : @{null undefined})",
      "Object.getPrototypeOf(@{@receiver @local&1?@receiver:Object.prototype})",
      "@pool[@local & 63]",
    ],
    place: ["@object.@{x y}", "@object.@{x y z p}", "@object[names[@local & @{0 1 3}]]"],
    number: [
      "({ x: @number, y: @number }).@{x y}",
      "(@maybe?.@{x y} ?? @number)",
      "@receiver.@{p t}",
      "@object[@{'x' names[0] names[@local&1] names[@local&3]}]",
      "Object.keys(@object).length",
      above(Rank.method, "@receiver.m(@number)", "@receiver.m.call(@receiver, @number)"),
    ],
    value: ["@object.@{z t m p length link}", "@maybe", "@value?.@{x length}", "@object[mark]"],
    condition: [
      "(@{'x' 'z' 'm' 1 names[@local&3]} in @object)",
      "Object.hasOwn(@object, names[@local & 3])",
      "@object.hasOwnProperty(@{'x' 'z' names[@local&3]})",
      "(@object @{=== !== ==} @{@object @maybe})",
      "(@receiver.m @{=== !==} @receiver.m)",
      "(!@maybe)",
    ],
    action: [
      assign("object"),
      assign("receiver"),
      "({ x: @variable, y: @variable = 5 } = @object);",
      "kept = @{@object [@object,@local]};",
      "@object.link = @{@receiver @maybe};",
      "@object[mark] = @stored;",
      "@prototype.m = ((b) => () => b)(@storedNumber);",
      "if (@rarely) delete @object.@{z y link};",
    ],
    compound: [
      ifPresent("@block"),
      loop("for (const _ in @object)", "_.length"),
      loop("for (const _ in single)", "single[_]"),
      loop("for (const _ in single)", "(Object.hasOwn(single, _) ? single[_] : 7)"),
    ],
  },
  declarations: {
    names: 'var names = ["x", "y", "z", "t"];',
    mark: "const mark = Symbol();",
    kept: "var kept;",
    single: "@{const var} single = { x: 1, y: 2 };",
    "things|bases": things,
  },
  setups: { "things|bases": setApart("things") },
  changes: {
    names: [
      "names[@{0 1}] = @{0 'p' mark 'y' undefined}",
      "names[1] = { toString: () => tick('x') }",
    ],
    single: [alter("single")],
    "things|bases": [
      ...times(3, () => alter("things[@victim]", true)),
      alter("things[@{0 1 2 3}]", true),
      alter("bases[@{0 1}]"),
      "Object.prototype.@{z t link} = @{4 null}",
    ],
  },
  summaries: {
    kept: "logAll([kept?.x, kept?.y, kept?.[0]?.x, kept?.[1]])",
    single: "logAll([single.x, single.y])",
  },
};
