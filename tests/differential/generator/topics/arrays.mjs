// Arrays: their elements, their methods, and the states that their elements can be in.
import { closureScope } from "../functions.mjs";
import { nameOf, when } from "../grammar.mjs";
import { loop } from "./control.mjs";

// An arrow function of the names that it is given.
export const callback =
  (result, parameterCount = 1) =>
  (scope) => {
    const names = Array.from({ length: parameterCount }, () => scope.grammar.freshName("t"));
    const inner = names.reduce(
      (outer, name) => outer.focusedOn(name, "number"),
      closureScope(scope),
    );
    return `(${names.join(", ")}) => ${inner.expand(result)}`;
  };

// A statement that mentions one array, `_`, several times.
const onOne = (template) => (scope) => {
  const name = scope.grammar.freshName("t");
  return scope.expand(`{\nconst ${name} = @array;\n${template.replaceAll("_", name)}\n}`);
};

const changesTo = (name) =>
  [
    "Object.@{freeze seal preventExtensions}(_)",
    "delete _[@{0 2}]",
    "_.length = @{0 3 12}",
    "_[1] = @{'y' 0.5 undefined null}",
    "_.extra = 1",
    "Object.defineProperty(_, 2, { get: () => tick(5), set(a) {}, configurable: true })",
    "Object.defineProperty(_, 'length', { writable: false })",
    "Object.setPrototypeOf(_, [9, 9, 9, 9, 9, 9, 9, 9, 9, 9])",
    "_[Symbol.iterator] = () => [5, 6].values()",
    "_ = @{Int8Array.from(_) 'digits' argumentsOf(1,2,3) Array(8)}",
    "_ = new (class extends Array {})(1, 2, 3, 4)",
    "@{Array Object}.prototype[@{2 8 9}] = 6",
    "Array.prototype.@{push pop at indexOf} = function (a) { return 1; }",
  ].map((change) => change.replaceAll("_", name));

export default {
  name: "arrays",
  weight: 4,
  always: {
    probe: ["@arrayLeaf[a & 15]", "(@arrayLeaf[a & 15] = b)"],
    mapper: [callback("@storedNumber")],
    predicate: [callback("@condition")],
    reducer: [callback("@storedNumber", 2)],
    number: ["@array[@index]"],
  },
  some: {
    array: [
      "[@storedNumber, @storedNumber]",
      "[@literal, @literal, 3, @literal, 5]",
      `[@literal, ${Array.from({ length: 39 }, (_, i) => i).join(", ")}]`,
      "[@local, @literal, , @storedNumber]",
      "[@storedNumber, ...[@local, 2]]",
      "[...@array]",
      "new Array(@{4 8 20 @local&7})",
      "@{Array Array.of}(@storedNumber, @local, 3)",
      "Array(@{4 8 @local&7}).fill(@storedNumber)",
      "@array.@{map(@mapper) filter(@predicate) slice(@local&3) toReversed()}",
      "(@condition ? @array : @array)",
      "rows[@local & @{1 3}]",
    ],
    place: ["@array[@index]", "@array[@local & 15]", "rows[@local & 3][@local & 1]"],
    number: [
      "@array.length",
      `[${"@local, 2, ".repeat(40)}][@index]`,
      "@array[@{@number @local/2 @local-1}]",
      "(@array[@local & 15] ?? @number)",
      "@array.at(@{@index -1 -(@local&3)})",
      "@array.@{indexOf lastIndexOf}(@number)",
      "@array.@{findIndex findLastIndex}(@predicate)",
      "@array.@{reduce reduceRight}(@reducer, 0)",
    ],
    value: ["@array.@{find findLast}(@predicate)", "@array.join()", "@array['@{0 1 length}']"],
    condition: [
      "@array.@{some every}(@predicate)",
      "@array.includes(@number)",
      "((@index) in @array)",
      "Array.isArray(@{@value @array})",
    ],
    action: [
      onOne("if (_.length < 20) _.push(@storedNumber);\n@variable = _.@{pop pop shift}();"),
      onOne("if (_.length < 12) _.@{push push unshift}(@{@storedNumber @local,1});"),
      onOne("if (_.length < 12) _[_.length] = @storedNumber;"),
      onOne("if (_.length > @{0 4}) @variable = _.pop();"),
      "seen[2] = @array.pop();",
      "@array.forEach(@mapper);",
      "@array.sort((x, y) => @{x-y y-x});",
      "[@variable, @variable = 2] = @array;",
      "if (@rarely) @array.length = @{2 8};",
      when(nameOf("array")[0].condition, "r = @array;"),
    ],
    compound: [
      loop("for (let _ = 0; _ < reals.length; _++)", "reals[_]"),
      loop("for (let _ = 0; _ < numbers.length; _++)"),
      loop("for (let _ = numbers.length - 1; _ >= 0; _ -= 2)", "numbers[_]"),
      loop("for (const _ of @array)"),
    ],
  },
  declarations: {
    numbers: "var numbers = [1, 2, 3, 4, 5, 6, 7, 8];",
    reals: "var reals = [0.5, 1.5, 2.5, 3.5];",
    rows: "var rows = [[1, 2], [0.5, 3], [4, , 6], { 0: 7, 1: 8, length: 2, __proto__: [] }];",
    argumentsOf: "function argumentsOf() { return arguments; }",
  },
  changes: { numbers: changesTo("numbers"), reals: changesTo("reals"), rows: changesTo("rows[1]") },
  summaries: { numbers: "logAll(numbers)", reals: "logAll(reals)" },
};
