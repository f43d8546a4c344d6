// Throwing, catching and cleaning up.
import { statements } from "../functions.mjs";
import { when } from "../grammar.mjs";
import { times } from "../random.mjs";

// Most handlers in real code never run; these should, now and then, at any point of the block.
function riskyBlock(scope) {
  const part = () => statements(scope, scope.random.below(3));
  return `{\n${[part(), scope.expand("@risk"), part()].filter(Boolean).join("\n")}\n}`;
}

// A variable, `_`, says how far the block got, and the handler must see its latest value.
function withProgress(scope) {
  const name = scope.grammar.freshName("t");
  const inner = scope.with({ depth: 1 });
  const step = () => inner.expand("@progress").replaceAll("_", name);
  const steps = times(
    1 + scope.random.below(3),
    () => `${step()}\n${inner.expand(scope.random.pick(["@action", "@move"]))}`,
  );
  steps.push(step(), inner.expand("@risk"));
  const handler = `${inner.expand("@{catch finally}")} {\nseen[3] = ${name};\n}`;
  return `{\nlet ${name} = 0;\ntry {\n${steps.join("\n")}\n} ${handler}\n}`;
}

const HANDLER = "catch (error) {\n@{log @variable=trim}(caught(error));\n@observation\n}";

export default {
  name: "exceptions",
  weight: 6,
  always: {
    riskyBlock: [riskyBlock],
    compound: [`try @riskyBlock ${HANDLER}`, "try @riskyBlock catch @block", withProgress],
    progress: [
      "_ = @{@literal @local};",
      "if (@{@condition @conditionLeaf}) _ = @storedNumber;\nelse _ = @storedNumber;",
    ],
    statement: [when((scope) => scope.nesting > 1, withProgress)],
  },
  some: {
    risk: [
      "if (@rarely) throw @local;",
      "if (@condition) throw @{@local 'no' new(RangeError)('no')};",
      "@variable = odd(@storedNumber);",
      "seen[0] = (@rarely ? @{null undefined} : @object).x;",
      "(@rarely ? undefined : single).y = @local;",
      "(@rarely ? @local : odd)(@{2 ...[2]});",
      "new (@rarely ? @{@local odd.call} : Object)(@{1 ...[1]});",
      "[seen[1]] = @rarely ? @local : numbers;",
      "seen[1] = 'x' in (@rarely ? @local : single);",
      "seen[1] = single instanceof (@rarely ? @local : Object);",
    ],
    number: ["odd(@number)", "safely(@number)"],
    compound: [
      `try @block ${HANDLER}`,
      "try @riskyBlock finally @block",
      `try @riskyBlock ${HANDLER} finally {\n@action\n}`,
      "try @riskyBlock catch (error) {\nif (@condition) throw error;\nreturn @result;\n}",
      "{\nusing resource = { [Symbol.dispose]: () => @{g0++ odd(g0++)} };\n@statement\n}",
    ],
  },
  declarations: {
    odd: "function odd(a) { if ((a & 7) === 5) throw a; return a; }",
    safely: "function safely(a) { try { return odd(a); } catch (error) { return -1; } }",
  },
  changes: { odd: ["odd = function (a) { throw a; }", "odd = function (a) { return tick(a); }"] },
};
