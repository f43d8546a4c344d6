// Makes a valid program that ends, from a seed.
import { body, statements } from "./functions.mjs";
import { Grammar, Rank, Scope } from "./grammar.mjs";
import { EPILOGUE, PAUSE, harness } from "./harness.mjs";
import { Random, times } from "./random.mjs";
import { Schedule } from "./schedule.mjs";
import { TOPICS } from "./topics.mjs";
import { World, mentions } from "./world.mjs";

function chooseTopics(random) {
  const optional = TOPICS.filter((topic) => !topic.isCore);
  const weighted = optional.flatMap((topic) => Array(topic.weight).fill(topic));
  const chosen = times(random.pick([0, 1, 2, 2, 3, 3, 4, 5]), () => random.pick(weighted));
  return TOPICS.filter((topic) => topic.isCore || chosen.includes(topic));
}

function writeSubject(outer, index, count) {
  const { random } = outer;
  const traits = {
    rank: Rank.subject + index,
    depth: random.pick([1, 2, 2, 3]),
    nesting: 2,
    isStrict: outer.isStrict || random.oneIn(2),
    mayLoopLong: index === count - 1,
  };
  const text = body(outer, ["a", "b", "c"], traits, (scope) => {
    const ending = scope.expand(
      random.oneIn(2) ? "@observation\nreturn @local;" : "return @stored;",
    );
    return `${statements(scope, random.pick([0, 1, 1, 2, 2, 3, 5]))}\n${ending}`.trimStart();
  });
  const directive = traits.isStrict && !outer.isStrict ? '\n"use strict";' : "";
  return `function f${index}(a, b, c) {${directive}${text.slice(1)}`;
}

// A function of one operation, which is cheap enough to compile again after every change.
function writeProbe(outer) {
  const write = (scope) => scope.expand("return @probe;");
  return `function probe(a, b, c) ${body(outer, ["a", "b"], { depth: 0 }, write)}`;
}

// A function that loops is hot after fewer calls, and each of them costs more.
function chooseLength(random, subjects) {
  const weight = subjects.join().match(/for \(|\b(?:f\d|produce|task|feed)\(|=>|\.\.\./g).length;
  const isLong = weight <= 6 && random.oneIn(3);
  const share = Math.min(1, 2.5 / Math.sqrt(weight + 4));
  return { isLong, warmth: Math.ceil((isLong ? 800 : 60) * share) };
}

function assemble(random, world, functions, phases) {
  const definitions = [harness(random.oneIn(4)), ...world.write("declaration"), ...functions];
  const steps = [...phases, [...world.summaries(), EPILOGUE].join("\n")];
  const main = mentions(definitions.join("\n"), "async|Promise")
    ? `(async () => {\n${steps.join(`\n${PAUSE}\n`)}\n})();`
    : steps.join("\n");
  return [...definitions, ...world.write("setup"), main].join("\n");
}

export function generateProgram(seed) {
  const random = new Random(seed);
  const topics = chooseTopics(random);
  // The form decides what kind of variable a declaration at the top makes.
  const form = topics.some((topic) => topic.needsModule)
    ? "module"
    : random.pick(["script", "function", "function", "module"]);
  const name = `seed-${seed}.${form === "module" ? "mjs" : "js"}`;
  const scope = new Scope(new Grammar(random, topics, TOPICS)).with({
    isStrict: form === "module",
    fileName: name,
  });

  const subjectCount = random.pick([1, 1, 2, 2, 3]);
  const subjects = times(subjectCount, (index) => writeSubject(scope, index, subjectCount));
  const functions = [...subjects, writeProbe(scope)];
  const world = new World(scope);
  world.provideFor(`g0 ${functions.join("\n")}`);
  const { isLong, warmth } = chooseLength(random, subjects);
  const phases = new Schedule(scope, world, subjectCount, warmth).phases();
  world.provideFor(phases.join("\n"));

  const code = assemble(random, world, functions, phases);
  const wrapped = form === "function" ? `(function () {\n${code}\n})();` : code;
  const flags = [
    ...(form === "module" ? [] : ["--script"]),
    ...(mentions(code, "hunchInternals") ? ["--expose-internals"] : []),
  ];
  return {
    seed,
    name,
    flags,
    is_long: isLong,
    topics: topics.map((topic) => topic.name),
    is_portable: topics.every((topic) => !topic.isOwn),
    text: `// flags: ${flags.join(" ")}\n${wrapped}\n`,
  };
}
