// Global and captured variables, and the closures that capture them.
import { closureScope } from "../functions.mjs";
import { Rank, above, nameOf, when } from "../grammar.mjs";

// It may be called from anywhere later, so it has the rank of a helper.
const storedClosure = (scope) =>
  closureScope(scope)
    .with({ rank: Math.min(scope.rank, Rank.helper), depth: 1 })
    .expand("() => @{@storedNumber @local (@variable++)}");

const calledAtOnce = (scope) => closureScope(scope).expand("(() => @block)();");

// The variable may be read before it is initialized.
function lateDeclaration(scope) {
  const name = scope.grammar.freshName("t");
  const early = `if (@rarely) seen[2] = @{${name} (()=>${name})()};`;
  return scope.expand(`{\n${early}\nlet ${name} = @number;\nseen[1] = ${name};\n}`);
}

export default {
  name: "variables",
  weight: 8,
  always: {
    closure: [storedClosure, nameOf("closure"), nameOf("closure")],
    move: ["@{later hook} = @closure;", "@{g0 g1 g2 unset settled} = @{@local @literal};"],
  },
  some: {
    place: ["@{g0 g1 g2}", "@{g0 g1 g2 unset}", when((scope) => !scope.isStrict, "globalThis.g3")],
    number: [
      "@{g0 g1 g2 k0 settled}",
      "counter(@number)()",
      "account.@{add(@number) read()}",
      "(typeof absent === 'number' ? absent : @number)",
      above(Rank.helper, "@{later hook}()"),
    ],
    action: [
      "settled = @{4 4 @literal};",
      "if (@rarely) @{k0 absent} = @local;",
      above(Rank.helper, "@variable = @{later hook}();"),
    ],
    compound: [
      calledAtOnce,
      lateDeclaration,
      when((scope) => !scope.isStrict, "with (@object) @block", 'seen[0] = eval("@local");'),
    ],
  },
  declarations: {
    k0: "const k0 = 7;",
    unset: "var unset;",
    settled: "@{var let} settled = 4;",
    later: "var later = () => 0;",
    hook: "@{var let} hook = @{()=>1 ()=>1 null};",
    counter: "function counter(a) { return () => a++; }",
    account: `const account = ((total) => ({
add: (a) => (total = (total - a) | 0),
read: () => total,
reset(a) { total = a; },
}))(0);`,
  },
  changes: {
    settled: ["settled = @{5 0.5 's' undefined}"],
    later: ["later = () => @{2 0.5 tick(1)}"],
    account: ["account.reset(@{0.5 null 9})", "account.read = () => 3"],
    "g0|g1|g2": ["globalThis.absent = 6", "delete globalThis.@{absent g3}"],
  },
  summaries: { unset: "logAll([unset])", later: "logAll([later()])" },
};
