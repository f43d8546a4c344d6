// Generators and iterators, and what consumes them.
import { body, statements } from "../functions.mjs";
import { Rank, above, when } from "../grammar.mjs";
import { loop } from "./control.mjs";

// The body of a generator or an async function, which certainly suspends.
export function suspendingBody(outer, traits, suspension) {
  const size = { rank: Rank.constructor, depth: 1 + outer.random.below(2), nesting: 1 };
  return body(outer, ["a", "b"], { ...size, ...traits }, (scope) => {
    const part = () => `${statements(scope, scope.random.below(2))}\n${scope.expand(suspension)}`;
    const middle = scope.random.oneIn(2)
      ? `for (let k = 0; k < 2; k++) {\n${part()}\n}`
      : `try {\n${part()}\n} finally {\n${scope.expand("@observation")}\n}`;
    return `${part()}\n${middle}\n${statements(scope, 1)}\nreturn ${scope.expand("@stored")};`;
  });
}

const generator = (scope) =>
  `function* produce(a, b) ${suspendingBody(scope, { isGenerator: true }, "yield @storedNumber;")}`;

const inGenerator = (...productions) => when((scope) => scope.isGenerator, ...productions);

export default {
  name: "iteration",
  weight: 3,
  always: {
    iterable: [
      "@array",
      "range(@{2 3 @local&3})",
      above(Rank.constructor, "produce(@number, @local)", "produce(@number, @local)"),
    ],
    compound: [loop("for (const _ of @iterable)")],
    action: [inGenerator("@variable = (yield @storedNumber) ?? @local;")],
  },
  some: {
    iterable: [
      "@array.@{keys values}()",
      "@array.values().@{map(@mapper) filter(@predicate) take(2) drop(1)}",
      "sequences[@local & @{1 3}]",
      "upTo(@{2 3 @local&3}, @number)",
      "steps(@{2 @local&3})",
      "watched(@{2 3}, @local)",
    ],
    array: ["[...@iterable]", "Array.from(@iterable)"],
    number: [
      "sum(...@iterable)",
      above(
        Rank.constructor,
        "(stream.next(@storedNumber).value ?? 0)",
        "produce(@number, 1).next().value",
      ),
    ],
    action: [
      "[@variable, @variable] = @iterable;",
      "[, @variable = 3, ...kept] = @iterable;",
      inGenerator("yield* @iterable;", "yield* both(@local, @local);", "if (@condition) yield @stored;"),
      above(
        Rank.constructor,
        "if (stream.next(@local).done) stream = produce(@storedNumber, @local);",
        "if (@rarely) stream.@{return throw}(@local);",
      ),
    ],
    compound: [loop("for (const [, _] of @array.entries())")],
  },
  declarations: {
    produce: generator,
    stream: "var stream = produce(1, 2);",
    range: `const closing = {};
const range = (end) => ({
__proto__: closing,
at: 0,
[Symbol.iterator]() { return this; },
next() { return { done: this.at >= end, value: tick(this.at++) }; },
});`,
    upTo: "function* upTo(end, a) { for (let i = 0; i < end; i++) yield @{i a i-a tick(i)}; }",
    both: "function* both(a, b) { yield a; yield b; }",
    steps: `const steps = (end) => ({
__proto__: stepping,
left: end,
});
const stepping = {
[Symbol.iterator]() { return this; },
next() { return this.left > 0 ? { value: this.left--, done: false } : { value: 0, done: true }; },
};`,
    // An iterator of an array or a set, which now and then has a `next` that counts reads.
    watched: `function watched(left, kind) {
const iterator = (kind & 1 ? [1, 2] : new Set([1, 2])).values();
const next = () => ({ done: left-- <= 0, get value() { return tick(left); } });
return Object.assign(iterator, { next: kind > 1000 ? next : iterator.next });
}`,
    sequences: 'var sequences = [[1, 2], [0.5], new Set([3, 4]), "56"];',
  },
  changes: {
    stream: ["stream = produce(3, 4)", "stream = [1, 2].values()"],
    upTo: ["upTo.prototype = @{null Object.create(upTo.prototype)}", "upTo.prototype.return = () => ({})"],
    range: ["closing.return = () => (g0++, @{closing closing 1})"],
    sequences: [
      "sequences[1] = @{null 5 Int8Array.of(1,2) [,1]}",
      "Object.getPrototypeOf([].values()).return = () => (g0++, {})",
      "Object.getPrototypeOf([].values()).next = () => ({ done: true })",
      "Array.prototype[Symbol.iterator] = Array.prototype.keys",
    ],
  },
};
