// Operators, comparisons and the exact functions of `Math`.
import { NO_NAMES, Rank } from "../grammar.mjs";

const OPERATOR = "@{+ + - - * * / / % % & | ^ << >> >>>}";
const TRUNCATION = "@{|0 >>>0 &255 >>2 ^1 <<1}";
const RELATION = "@{< <= > >= == != === !==}";

// Some faults show only where both operands are the same value.
const withItself = (template) => (scope) => {
  const operand = scope.expand("@local");
  return scope.expand(template.replaceAll("_", operand));
};

// A helper that asks one question about its arguments.
const test = (name) => (scope) => {
  const names = { ...NO_NAMES, number: scope.random.pick([["a"], ["a"], ["a", "b"]]) };
  const inner = scope.with({ names, rank: Rank.accessor, depth: 0 });
  return inner.expand(`function ${name}(a, b) { return @question; }`);
};

export default {
  name: "arithmetic",
  isCore: true,
  always: {
    number: [`(@number ${OPERATOR} @{@number @number @literal})`, "@formula", "@formula"],
    condition: ["@comparison", "@comparison", "@{test0 test1}(@detour, @local)"],
    // An operation on int32s whose result may be none.
    checked: [
      "(@local @{+ - * / % >>>} @{@local @literal})",
      "(@local @{* / %} @local)",
      "(@local % @local)",
      "(- @local)",
    ],
    // A way for a value to pass unseen until the later passes.
    detour: ["@checked", "({ x: @checked }).x", "[@checked][0]", "((t) => () => t)(@checked)()"],
    probe: ["@{test0 test1}(@detour, @local)"],
    question: [
      "(@local @{=== !== == != < >=} @local)",
      "(@local @{=== !==} @local)",
      "(@local @{=== !==} @{(@local|0) 0 undefined})",
      "@{Number.isInteger(@local) isNaN(@local) (1/@local<0) (!@local)}",
    ],
  },
  some: {
    formula: [
      `(@number ${TRUNCATION})`,
      `((@number ${OPERATOR} @number) ${TRUNCATION})`,
      `((@number + @number * @literal) ${TRUNCATION})`,
      `(((@local >>> 0) @{/ %} (@{@local @literal} >>> 0)) ${TRUNCATION})`,
      "(@local @{* * / %} @{@local @local @literal})",
      "(@{- + ~} @number)",
      "(+@condition)",
      "(@number @{+ - * |} @condition)",
      "(@place@{++ --})",
      "(@{++ --}@place)",
      "Math.@{abs floor ceil round trunc sqrt fround clz32 sign}(@number)",
      "(Math.@{floor round ceil trunc}(@local @{/ % *} @{1 2 @local}) | 0)",
      "Math.@{min max imul}(@number, @number)",
      "Math.@{min max}(@number, @number, @literal)",
      withItself(`(_ ${OPERATOR} _)`),
      withItself("(_ * @number / _)"),
      "@place",
      "(@detour @{|0 &255 +1 *2})",
      "(@{test0 test1}(@detour, @local) ? @local : @literal)",
    ],
    typeName: "number string object undefined boolean function symbol bigint".split(" "),
    comparison: [
      `(@number ${RELATION} @number)`,
      `(@number ${RELATION} @literal)`,
      `(@value ${RELATION} @value)`,
      `((@number >>> 0) ${RELATION} (@number >>> 0))`,
      "((@local @{+ - % >>>} @local) @{<= >= <} @{2147483647 (-2147483648) 0 8})",
      "Number.@{isInteger isSafeInteger isNaN isFinite}(@number)",
      "@{isNaN isFinite}(@number)",
      "Object.is(@number, @{@number 0 (-0) NaN})",
      withItself(`(_ ${RELATION} _)`),
    ],
    condition: [
      "(!@value)",
      "(!!@number)",
      "(@condition @{&& ||} @condition)",
      "(@condition @{=== !== ==} @{true false @condition})",
      "(@value @{== != === !==} @{null undefined true})",
      '(typeof @value @{=== !==} "@typeName")',
    ],
  },
  declarations: { test0: test("test0"), test1: test("test1") },
};
