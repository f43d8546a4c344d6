// The bodies of functions of every kind, which all come from the same grammar.
import { NO_NAMES } from "./grammar.mjs";
import { times } from "./random.mjs";

// A function declares those of these that it turns out to use.
const LOCALS = {
  u: "@{@literal @local @checked}",
  v: "@{@literal @local @local 0.5}",
  w: "@local",
  s: "@string",
  r: "@array",
  o: "@receiver",
  q: "@object",
  fn: "@closure",
};

export function statements(scope, count) {
  return times(count, () => scope.expand("@statement")).join("\n");
}

// `write(scope)` gives the statements; `traits` override those of the scope.
export function body(outer, parameters, traits, write) {
  const entry = outer.with({
    names: { ...NO_NAMES, number: parameters },
    counters: [],
    result: "@stored",
    label: null,
    isInLoop: false,
    isAsync: false,
    isGenerator: false,
    hasThis: false,
    ...traits,
  });
  const numbers = entry.nesting > 0 ? [...parameters, "u", "v", "w"] : parameters;
  const others = { string: ["s"], array: ["r"], receiver: ["o"], object: ["q"], closure: ["fn"] };
  const names = { number: numbers, ...others };
  const text = write(entry.with({ names }));
  const prologue = entry.with({ depth: 1, hasThis: entry.hasThis && !traits.isDerived });
  const declarations = Object.entries(LOCALS)
    .filter(([name]) => new RegExp(`(?<![\\w"\\\\])${name}\\b`).test(text))
    .map(([name, value]) => prologue.expand(`@{let var} ${name} = ${value};\n`));
  return `{\n${declarations.join("")}${text}\n}`;
}

// Most are a single expression, and so get inlined.
export function smallBody(outer, parameters, traits) {
  const count = outer.random.pick([0, 0, 0, 1, 2]);
  const size = { depth: 1 + outer.random.below(2), nesting: Math.min(count, 1) };
  return body(outer, parameters, { ...size, ...traits }, (scope) =>
    `${statements(scope, count)}\nreturn ${scope.expand(scope.result)};`.trimStart(),
  );
}

// The scope of an arrow function, which shares the names around it.
export function closureScope(outer) {
  return outer.with({
    result: "@stored",
    label: null,
    isInLoop: false,
    isAsync: false,
    isGenerator: false,
  });
}
