// Throwing, catching and cleaning up.
import { statements } from "../functions.mjs";

// Most handlers in real code never run; these should, now and then, at any point of the block.
function riskyBlock(scope) {
  const part = () => statements(scope, scope.random.below(3));
  return `{\n${[part(), scope.expand("@risk"), part()].filter(Boolean).join("\n")}\n}`;
}

const HANDLER = "catch (error) {\n@{log @variable=trim}(caught(error));\n@observation\n}";

export default {
  name: "exceptions",
  weight: 5,
  always: {
    riskyBlock: [riskyBlock],
    compound: [`try @riskyBlock ${HANDLER}`, "try @riskyBlock catch @block"],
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
