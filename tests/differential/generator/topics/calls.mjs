// Calls of every form, to generated helpers and to functions that treat arguments in special ways.
import { smallBody } from "../functions.mjs";
import { Rank, above, when } from "../grammar.mjs";
import { times } from "../random.mjs";

const helper = (index) => (scope) => {
  const parameters = scope.random.pick([["a"], ["a"], ["a", "b"], ["a", "b", "c", "d", "e"]]);
  const body = smallBody(scope, parameters, { rank: Rank.helper - 2 + index });
  return scope.random.oneIn(2)
    ? `function h${index}(${parameters.join(", ")}) ${body}`
    : `${scope.expand("@{var let}")} h${index} = (${parameters.join(", ")}) => ${body};`;
};

const argumentList = (scope) =>
  times(scope.random.pick([0, 1, 1, 2, 2, 2, 3, 6]), () => scope.expand("@argument")).join(", ");

const earlierSubject = (scope) => `f${scope.random.below(scope.rank - Rank.subject)}`;

const SPECIAL = "@{sum forward rest alias defaults strictThis sloppyThis}";

export default {
  name: "calls",
  weight: 5,
  always: {
    arguments: [argumentList],
    callee: [
      ...times(3, (index) => above(Rank.helper - 2 + index, `h${index}`)),
      when((scope) => scope.rank <= Rank.helper - 2, "sum"),
      above(Rank.subject, earlierSubject, earlierSubject),
    ],
    number: ["@callee(@argument, @argument)"],
  },
  some: {
    number: [
      "@callee(@argument)",
      "@callee(@arguments)",
      `${SPECIAL}(@arguments)`,
      `@{@callee sum rest}(...[@arguments])`,
      "@{@callee sum rest Math.max}(@number, ...@array)",
      `${SPECIAL}.call(@{undefined null 1 @object}, @arguments)`,
      "@callee.apply(null, @{[@arguments] @array})",
      "@callee.bind(null, @number)(@number)",
      "Reflect.apply(@callee, null, [@arguments])",
      "Reflect.apply(@{@callee sum}, null, @array)",
      "@{@callee sum rest}(@{ @number,}...numbers)",
      "@{sum rest strictThis}.bind(@{null @object}, @arguments)(@arguments)",
      "forward(@arguments)",
      "spreading(@arguments)",
      `${SPECIAL}(${"@local, 2, ".repeat(40)})`,
      "@callee?.(@number)",
      "(@condition ? @callee : @callee)(@number, @number)",
      "invoke(@callee, @number)",
      "tick(@number)",
      "down(@local & 3, @number)",
      "fib(@local & 3)",
      "options(@object@{, ,numbers ,[@local]})",
      "adders[@local & @{0 1 3}](@number)",
      above(Rank.helper, "bound(@number)", "handlers[@local & @{1 3}](@number, @number)"),
    ],
    condition: ["@callee(@local)", "@callee(@argument, @argument)"],
    action: ["tick();", "@callee(@arguments);", "@variable = trim(@callee(@arguments));"],
  },
  declarations: {
    h0: helper(0),
    h1: helper(1),
    h2: helper(2),
    sum: `function sum() {
let total = 0;
for (let i = 0; i < arguments.length; i++) total ^= arguments[i];
return total;
}`,
    forward: "function forward() { return sum.apply(this, arguments); }",
    spreading: "function spreading(@{ a,}...more) { return sum(...@{more arguments}); }",
    rest: "function rest(a, ...more) { return more.length > 1 ? more[1] : @{a sum(...more)}; }",
    alias: "function alias(a, b) { a = b; return arguments[0]; }",
    defaults: "function defaults(a = 1, b = () => a, c = 2) { return c - a; }",
    strictThis: 'function strictThis(a) { "use strict"; return this === undefined ? a : 1; }',
    sloppyThis: "function sloppyThis(a) { return typeof this === 'object' ? a : 1; }",
    options: "function options({ x, y = 6 }, [z = 8] = []) { return x ?? y ?? z; }",
    invoke: "function invoke(action, a) { return action(a, 2); }",
    down: "function down(n, a) { return n <= 0 ? tick(a) : down(n - 1, a) - 1; }",
    fib: "function fib(n) { return n < 2 ? tick(n) : fib(n - 1) + fib(n - 2); }",
    adders: "var adders = [1, 2, 3, 4].map((step) => (a) => a - step);",
    bound: "var bound = @{h0 h1 rest}.bind(@{null null,1 null,1,2});",
    handlers: "var handlers = [h0, h1, Math.max, h2];",
  },
  changes: {
    h0: ["h0 = (a) => @{a -a 0.5}"],
    h1: ["h1 = @{h0 Math.abs undefined Map}"],
    sum: ["sum = (a) => a"],
    adders: ["adders[@{0 1}] = @{Math.abs rest null}"],
    bound: ["bound = alias.bind(null)", "bound = bound.bind(null, 3)"],
    handlers: [
      "handlers[@{0 1}] = @{Math.min 5 tick}",
      "handlers[@{0 1}] = sum.bind(0, @{1 1,2 1,2,3})",
      "handlers[0] = new Proxy(h0, {})",
    ],
  },
};
