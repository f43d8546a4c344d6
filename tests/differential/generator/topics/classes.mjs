// A generated hierarchy of classes, K0 to Kn, with a pool of their instances.
import { smallBody } from "../functions.mjs";
import { Rank, above } from "../grammar.mjs";
import { times } from "../random.mjs";
import { constructorBody } from "./constructors.mjs";
import { PROBES, accessors, alter, methodBody, setApart } from "./objects.mjs";

const classCount = ({ grammar, random }) =>
  grammar.once("class count", () => random.pick([1, 2, 2, 3, 4, 6, 8, 8, 12, 20]));

// `isRare()` says whether to override something, and is the same for a whole hierarchy.
function classSyntax(outer, index, parent, isRare) {
  const { random } = outer;
  const scope = outer.with({ isStrict: true });
  const isRoot = index === 0;
  const callParent = !parent ? "" : isRoot ? "super();\nthis.x = a;\nthis.y = 2;" : "@superCall";
  const method = () =>
    !isRoot && random.oneIn(3) ? scope.expand("@overrideBody") : methodBody(scope);
  const members = [
    random.oneIn(4) && scope.expand("@field"),
    (isRoot || random.oneIn(index < 6 ? 2 : 5)) &&
      `constructor(a) ${constructorBody(scope, callParent)}`,
    (isRoot || isRare()) && `m(a) ${method()}`,
    (isRoot || isRare()) && accessors(scope, ""),
    (isRoot || isRare()) && `static s(a) ${smallBody(scope, ["a"], { rank: Rank.method })}`,
    isRoot && scope.expand("@privateMembers"),
  ];
  const heritage = parent ? ` extends ${parent}` : "";
  return `class K${index}${heritage} {\n${members.filter(Boolean).join("\n")}\n}`;
}

// The older way, below another such function or a class.
function functionSyntax(scope, index, parent, isRare) {
  const name = `K${index}`;
  return [
    `function ${name}(a) ${constructorBody(scope, "")}`,
    `Object.setPrototypeOf(${name}.prototype, ${parent}.prototype);`,
    `Object.setPrototypeOf(${name}, ${parent});`,
    ...(isRare() ? [`${name}.prototype.m = function (a) ${methodBody(scope)};`] : []),
  ].join("\n");
}

function hierarchy(scope) {
  const { random } = scope;
  const overrideRarity = random.pick([1, 2, 5, 1000]);
  const isRare = () => random.oneIn(overrideRarity);
  const parentOf = random.pick([
    (i) => random.below(i),
    (i) => random.below(i),
    (i) => i - 1,
    () => 0,
  ]);
  const base = random.oneIn(6)
    ? scope.expand("@{Array Map Error Object lineage(7) lineage(40)}")
    : null;
  const classes = times(classCount(scope), (i) => {
    if (i === 0) return classSyntax(scope, 0, base, isRare);
    return (random.oneIn(6) ? functionSyntax : classSyntax)(scope, i, `K${parentOf(i)}`, isRare);
  });
  const tagged = times(classes.length, (i) => i).filter((i) => i === 0 || isRare());
  return `${classes.join("\n")}
var kinds = [${classes.map((_, i) => `K${i}`).join(", ")}];
${tagged.map((i) => scope.expand(`K${i}.prototype.t = @{${i} ${i} "K${i}"};`)).join("\n")}
var instances = poolOf((i) => Object.create(kinds[i % kinds.length].prototype));`;
}

// Constructors may use anything, so they run once everything is declared.
const fillPool = (scope) => `poolOf((i) => {
try { instances[i] = new kinds[i % kinds.length](i + 1); } catch (error) { failed(error); }
});
${setApart("instances")(scope)}`;

const NAMES = "K\\d+|kinds|instances";

const anyClass = (scope) => `K${scope.random.below(classCount(scope))}`;

export default {
  name: "classes",
  weight: 7,
  always: {
    class: [anyClass],
    pool: ["instances", "instances", "instances"],
    prototype: ["@class.prototype"],
    number: ["@receiver.@{x y}", above(Rank.method, "@receiver.m(@number)")],
    receiver: ["@pooled"],
    value: ["@pooled.@{m m t p}"],
    probe: [PROBES, "@pool[a & 31] instanceof @class"],
  },
  some: {
    field: ["z = 3;", "y = 0.5;", "link = null;", "static t = 1;", "z = this.x;"],
    overrideBody: [
      "{ return super.m(a) - 1; }",
      "{ return super.p; }",
      "{ super.p = a; return super['t']; }",
    ],
    privateMembers: [
      "#h = 4;\nh(a) { return this.#h++; }",
      "#h = 1;\nh(a) { return #h in this ? (this.#h = a) : 0; }",
      "#h(a) { return a; }\nh(a) { return this.#h(a); }",
      "get #h() { return this.y; }\nh(a) { return this.#h; }",
    ],
    receiver: [
      above(Rank.constructor, "new @class(@storedNumber)"),
      "@class.prototype",
      "Object.create(@class.prototype)",
    ],
    number: [
      "@receiver.@{p t}",
      "instances[@local & @{1 7 31}].h(@local)",
      above(
        Rank.method,
        "@class.s(@number)",
        "@class.prototype.m.call(@receiver, @number)",
        "(@receiver instanceof @class ? @receiver.m(1) : @number)",
      ),
    ],
    value: ["@receiver.@{m z t p constructor}"],
    place: ["@receiver.@{x y}", "@receiver.@{p z t}", "@class.t"],
    condition: [
      "(@{@receiver @object @value} instanceof @class)",
      "(@receiver instanceof @{kinds[0] kinds[(@local&31)%kinds.length] Object Array})",
      "(@receiver.constructor === @class)",
      "@class.prototype.isPrototypeOf(@{@receiver @value})",
      "(Object.getPrototypeOf(@receiver) === @class.prototype)",
    ],
    action: [above(Rank.method, "@receiver.m(@number);"), "@receiver.p = @stored;"],
  },
  declarations: {
    lineage: "const lineage = (depth) => class extends (depth ? lineage(depth - 1) : Object) {};",
    [NAMES]: hierarchy,
  },
  setups: { [NAMES]: fillPool },
  changes: {
    [NAMES]: [
      ...times(5, () => alter("instances[@victim]", true)),
      alter("instances[@{0 1 2 3}]", true),
      alter("@class.prototype"),
      alter("@class.prototype"),
      "instances[@victim] = new (class extends @class { m(a) { return 23; } })(1)",
      "Object.setPrototypeOf(@class, @{@class @class Function.prototype})",
      "Object.defineProperty(@class, Symbol.hasInstance, { value: (a) => tick(a) === 1 })",
      "@class.prototype = Object.create(@class.prototype)",
      "@class.s = (a) => -a",
      "kinds[@{0 1}] = @{undefined Math.abs Object kinds[0].bind()}",
    ],
  },
  summaries: {
    [NAMES]: "logAll([instances[1].x, instances[2].y, instances[3].z])",
  },
};
