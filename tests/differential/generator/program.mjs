// Makes a valid program that ends, from a seed.
import { body, statements } from "./functions.mjs";
import { Grammar, Rank, Scope } from "./grammar.mjs";
import { EPILOGUE, PAUSE, harness } from "./harness.mjs";
import { Random, times } from "./random.mjs";
import { Schedule } from "./schedule.mjs";
import { TOPICS } from "./topics.mjs";

const patterns = new Map();

function mentions(text, names) {
  if (!patterns.has(names)) patterns.set(names, new RegExp(`\\b(?:${names})\\b`));
  return patterns.get(names).test(text);
}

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
    const ending = scope.expand(random.oneIn(2) ? "@observation\nreturn @local;" : "return @stored;");
    return `${statements(scope, random.pick([0, 1, 1, 2, 2, 3, 5]))}\n${ending}`.trimStart();
  });
  const directive = traits.isStrict && !outer.isStrict ? '\n"use strict";' : "";
  return `function f${index}(a, b, c) {${directive}${text.slice(1)}`;
}

// The declarations that some text needs, directly or through others.
class World {
  #written = new Map();

  constructor(scope) {
    this.scope = scope;
  }

  provideFor(text) {
    for (const topic of TOPICS) {
      for (const [names, template] of Object.entries(topic.declarations ?? {})) {
        if (this.#written.has(names) || !mentions(text, names)) continue;
        const setup = topic.setups?.[names];
        const parts = {
          declaration: this.scope.expand(template),
          setup: setup && this.scope.expand(setup),
        };
        this.#written.set(names, parts);
        this.provideFor(`${parts.declaration}\n${parts.setup ?? ""}`);
      }
    }
  }

  // The values of one of the topics' tables, for what is declared, in the order of the topics.
  #select(table) {
    return TOPICS.flatMap((topic) => Object.entries(topic[table] ?? {})).filter(([names]) =>
      this.#written.has(names),
    );
  }

  has(names) {
    return this.#written.has(names);
  }

  changes() {
    return this.#select("changes").map(([, templates]) => templates);
  }

  summaries() {
    return this.#select("summaries").map(([, text]) => `try { ${text}; } catch (error) { failed(error); }`);
  }

  write(part) {
    return this.#select("declarations").flatMap(([names]) => this.#written.get(names)[part] ?? []);
  }
}

export function generateProgram(seed) {
  const random = new Random(seed);
  const topics = chooseTopics(random);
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
  const world = new World(scope);
  world.provideFor(`g0 ${subjects.join("\n")}`);
  // A function that loops is hot after fewer calls, and each of them costs more.
  const weight = subjects.join().match(/for \(|\b(?:f\d|produce|task|feed)\(|=>|\.\.\./g).length;
  const isLong = weight <= 6 && random.oneIn(3);
  const phases = new Schedule(scope, {
    subjects: times(subjectCount, (index) => `f${index}`),
    helpers: ["h0", "h1", "h2", "test0", "test1"].filter((helper) => world.has(helper)),
    changes: world.changes(),
    warmth: Math.ceil((isLong ? 800 : 60) * Math.min(1, 2.5 / Math.sqrt(weight + 4))),
    usesFuse: world.has("tick|fuse"),
    usesLaps: world.has("laps"),
  }).phases();
  world.provideFor(phases.join("\n"));

  const definitions = [harness(random.oneIn(4)), ...world.write("declaration"), ...subjects];
  const ending = [...world.summaries(), EPILOGUE].join("\n");
  const isAsync = mentions(definitions.join("\n"), "async|Promise");
  const main = isAsync
    ? `(async () => {\n${[...phases, ending].join(`\n${PAUSE}\n`)}\n})();`
    : [...phases, ending].join("\n");
  const code = [...definitions, ...world.write("setup"), main].join("\n");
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
    text: `// flags: ${flags.join(" ")}\n${form === "function" ? `(function () {\n${code}\n})();` : code}\n`,
  };
}
