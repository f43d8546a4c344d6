// Constructors: their bodies, which may skip `super` or return another object, and `new`.
import { body } from "../functions.mjs";
import { Rank, above } from "../grammar.mjs";
import { ifPresent } from "./objects.mjs";

// `callParent` is a template, which is empty in a base class.
export function constructorBody(outer, callParent) {
  const isDerived = callParent !== "";
  const traits = {
    rank: Rank.constructor,
    depth: 1,
    nesting: 1,
    result: "@{@receiver @receiver undefined @local}",
    hasThis: true,
    isDerived,
  };
  return body(outer, ["a"], traits, (scope) => {
    const early = scope.with({ hasThis: !isDerived });
    const parts = [
      scope.random.oneIn(3) && early.expand("@constructorStep"),
      early.expand(callParent),
      scope.expand(isDerived ? "@ownField" : "this.x = a;\nthis.y = @{2 @storedNumber};"),
      scope.random.oneIn(4) && scope.expand("@constructorStep"),
    ];
    return parts.filter(Boolean).join("\n");
  });
}

const NEW = "new @class(@{@local @local @storedNumber})";

export default {
  name: "constructors",
  weight: 5,
  always: {
    superCall: ["super(@{a a @storedNumber});"],
    ownField: ["this.@{z x} = @{2 @local @local @storedNumber};"],
    receiver: [above(Rank.constructor, NEW, NEW)],
    number: [above(Rank.constructor, `${NEW}.@{x y z}`, `${NEW}.@{x y p m(1)}`)],
    action: [above(Rank.constructor, `seen[2] = ${NEW}.@{x y z};`, `kept = ${NEW};`)],
  },
  some: {
    superCall: [
      "super(...arguments);",
      "if (@condition) super(a);\nelse super(@local);",
      "if (!@rarely) super(a);",
      "if (@conditionLeaf) super(a);",
      "super(a);\nif (@rarely) super(a);",
      "(() => super(a))();",
      "try {\nsuper(@number);\n} finally {\n@observation\n}",
    ],
    ownField: ["this.link = @maybe;", "@statement", ""],
    constructorStep: [
      "@statement",
      "if (@condition) return @result;",
      ifPresent("return @receiver;"),
      ifPresent("return @receiver;"),
      "seen[3] = new.target === @class;",
    ],
    maybe: ["cache.get(@local & @{3 7})", "(@condition ? @receiver : @{null undefined})"],
    receiver: [
      above(
        Rank.constructor,
        "new kinds[(@local & 31) % kinds.length](@storedNumber)",
        "new @class(...@{[@storedNumber] reals})",
        "new (@receiver.constructor)(@storedNumber)",
        "Reflect.construct(@class, [@storedNumber], @class)",
      ),
    ],
  },
};
