// Assignments, branches and loops.
import { statements } from "../functions.mjs";
import { when } from "../grammar.mjs";
import { times } from "../random.mjs";

// A loop whose head has `_` for its variable. Unless that is a counter, `use` stands for its value.
export const loop =
  (head, use = "_") =>
  (scope) => {
    const name = scope.grammar.freshName("i");
    const label = scope.random.oneIn(6) ? scope.grammar.freshName("loop") : null;
    const inner = scope.with({
      counters: [...scope.counters, use.replaceAll("_", name)],
      label: label ?? scope.label,
      isInLoop: true,
    });
    const start = scope.with({ depth: 1 }).expand(head.replaceAll("_", name));
    return `${label ? `${label}: ` : ""}${start} ${inner.expand("@block")}`;
  };

// Declares a variable, on which the statements that follow dwell.
function withNewVariable(scope) {
  const name = scope.grammar.freshName("t");
  const declaration = scope.expand(`@{let var} ${name} = @storedNumber;`);
  return `{\n${declaration}\n${statements(scope.focusedOn(name, "number"), 2)}\n}`;
}

const switchOn = (subject, labelFor) => (scope) => {
  const cases = times(scope.random.pick([2, 4, 6, 9]), (i) => {
    const ending = scope.random.oneIn(4) ? "" : "\nbreak;";
    return `case ${labelFor(i)}:\n${scope.expand(i < 2 ? "@statement" : "@action")}${ending}`;
  });
  return (
    scope.expand(`switch (${subject}) {\n`) +
    cases.join("\n") +
    scope.expand("\ndefault:\n@action\n}")
  );
};

// More live values than there are registers.
function crowd(scope) {
  const names = times(scope.random.pick([8, 14, 20]), () => scope.grammar.freshName("t"));
  const shallow = scope.with({ depth: 1 });
  const declarations = names.map((name) => shallow.expand(`let ${name} = @storedNumber;`));
  const inner = scope.with({ names: { ...scope.names, number: names } });
  const rotation = `[${names.slice(0, 4)}] = [${names.slice(1, 4)},${names[0]}];`;
  const work = inner.expand(`for (let k = 0; k < 2; k++) {\n@statement\n${rotation}\n}`);
  return `{\n${declarations.join("\n")}\n${work}\nseen[3] = ${names.join(" - ")};\n}`;
}

const TYPE_NAMES = "number string object undefined boolean function symbol bigint none".split(" ");

export default {
  name: "control",
  isCore: true,
  always: {
    statement: [
      "@action",
      "@action",
      "@action",
      when(
        (scope) => scope.nesting > 0,
        ...times(
          2,
          () => (scope) => scope.with({ nesting: scope.nesting - 1 }).expand("@compound"),
        ),
      ),
    ],
    block: [(scope) => `{\n${statements(scope, 1 + scope.random.below(3))}\n}`],
    observation: ["seen[@{0 1 2 3}] = @value;"],
    action: ["@observation", "@variable = @storedNumber;", "@move"],
    // An assignment that computes nothing.
    move: ["@place = @{@local @literal};"],
    place: ["@variable"],
    result: [(scope) => scope.expand(scope.result)],
    compound: ["if (@condition) @block", "if (@condition) @block else @block"],
  },
  some: {
    action: [
      "@place = @storedNumber;",
      "@place = @stored;",
      "@place @{-= -= *= /= |= ^= &= >>= <<= >>>= %=} @number;",
      "@place += +@number;",
      "@place @{||= &&= ??=} @storedNumber;",
      "@variable = (@local + @number) | 0;",
      "[@variable, @variable] = [@local, @storedNumber];",
      "if (@condition) return @result;",
      "if (@condition) @variable = @storedNumber;\nelse @variable = @storedNumber;",
      when((scope) => scope.isInLoop, "if (@condition) @{break continue};"),
      when(
        (scope) => scope.label !== null,
        (scope) => scope.expand(`if (@condition) @{break continue} ${scope.label};`),
      ),
    ],
    compound: [
      loop("for (@{let var} _ = 0; _ < @{2 3 4 5 (@local&7)}; _++)"),
      loop("for (let _ = 0; _ <= @{0 1 3 4}; _ += @{1 1 2})"),
      loop("for (let _ = @{1 3 4}; _ >= 0; _--)"),
      loop("for (let _ = 0.5; _ < 3; _++)"),
      loop("for (let _ = 0; _ < 3 && @condition; _++)"),
      when(
        (scope) => scope.mayLoopLong && !scope.isInLoop,
        loop("for (let _ = 0; _ < laps; _++)"),
        loop("for (var _ = laps; _-- > 0; )"),
      ),
      // Inlined, the inner loop lies only on the way out of the outer one.
      "for (let k = 0; k < 5; k++) if (sumFrom(k, @{1 2 (@local&3)}) === null) break;",
      withNewVariable,
      withNewVariable,
      crowd,
      switchOn("@{@number @number&7 @local&3}", (i) => i),
      switchOn("@number", (i) => i * i * 7 - 7),
      switchOn("typeof @value", (i) => `"${TYPE_NAMES[i]}"`),
    ],
  },
  declarations: {
    laps: "var laps = 3;",
    sumFrom: `function sumFrom(k, first) {
if (k < first + laps - laps) return -1;
let sum = 0;
for (let j = 0; j < seen.length; j++) if (seen[j] === k) sum++;
return null;
}`,
  },
};
