// What to run, and how: a benchmark's own options, overridden by those of the command line.
"use strict";

const nanosecondsPer = { __proto__: null, ns: 1, us: 1e3, ms: 1e6, s: 1e9 };
const defaults = { forks: 2, warmups: 3, iterations: 5, time: 500, mode: "avgt", operations: 1 };

// Each reader has a description, and gives undefined for a value that does not fit it.
function count(least) {
  const read = (value) => (/^\d{1,9}$/.test(value) && value >= least ? Number(value) : undefined);
  return { expected: `a whole number from ${least}`, read };
}

function oneOf(...choices) {
  return { expected: choices.join(" or "), read: (value) => choices.find((one) => one === value) };
}

const milliseconds = {
  expected: 'a duration such as "500ms" or "2s"',
  read(value) {
    const [, number, unit] = /^(\d*\.?\d+) ?(us|ms|s)$/.exec(value) ?? [];
    return number > 0 ? (number * nanosecondsPer[unit]) / nanosecondsPer.ms : undefined;
  },
};

const callback = {
  expected: "a function",
  read: (value) => (typeof value === "function" ? value : undefined),
};

const parameters = {
  expected: "an object of arrays, each of different primitive values",
  read(value) {
    const isList = (list) =>
      Array.isArray(list) &&
      list.length > 0 &&
      list.every((item) => Object(item) !== item) &&
      new Set(list.map(String)).size === list.length;
    return Object(value) === value && Object.values(value).every(isList) ? value : undefined;
  },
};

const sharedReaders = {
  forks: count(0),
  warmups: count(0),
  iterations: count(1),
  time: milliseconds,
  warmupTime: milliseconds,
  mode: oneOf("avgt", "thrpt"),
  unit: oneOf(...Object.keys(nanosecondsPer)),
};
const ownReaders = {
  ...sharedReaders,
  operations: count(1),
  setup: callback,
  teardown: callback,
  params: parameters,
};

function read(reader, value, subject) {
  const result = reader.read(value);
  if (result === undefined) throw new TypeError(`${subject} must be ${reader.expected}`);
  return result;
}

// The options are those of the command line: a list of words for each that was given.
function readCommand(options) {
  const last = (name) => options[name]?.at(-1);
  const overrides = {};
  for (const [name, reader] of Object.entries(sharedReaders)) {
    const option = "--" + name.replace(/[A-Z]/, (letter) => "-" + letter.toLowerCase());
    if (option in options) overrides[name] = read(reader, last(option), option);
  }
  const params = new Map();
  for (const word of options["--param"] ?? []) {
    const [, name, values] = /^([^=]+)=(.+)$/s.exec(word) ?? [];
    if (name === undefined) throw new TypeError("--param must be as in size=10,100");
    params.set(name, [...new Set(values.split(","))]);
  }
  const profilers = (options["--prof"] ?? []).flatMap((word) => word.split(","));
  return {
    overrides,
    params,
    profilers: profilers.map((word) => read(oneOf("gc", "asm"), word, "--prof")),
    filter: new RegExp(last("--filter") ?? ""),
    jsonPath: last("--json"),
    baselinePath: last("--baseline"),
  };
}

// The arguments are those of `bench`.
function readBenchmark(name, fn, options = {}) {
  if (typeof name !== "string" || name === "") throw new TypeError("A benchmark needs a name");
  const benchmark = { name, fn: read(callback, fn, `The benchmark "${name}"`), params: {} };
  if (Object(options) !== options) throw new TypeError(`The options of "${name}" are no object`);
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(ownReaders, key)) {
      const known = Object.keys(ownReaders).join(", ");
      throw new TypeError(`"${name}" has the unknown option "${key}". There are: ${known}`);
    }
    if (value !== undefined) benchmark[key] = read(ownReaders[key], value, `"${key}" of "${name}"`);
  }
  return benchmark;
}

// A word from the command line takes the type of the values that it replaces.
function convert(word, name, examples) {
  const same = examples.findIndex((example) => String(example) === word);
  if (same >= 0) return examples[same];
  if (typeof examples[0] === "boolean") return read(oneOf("true", "false"), word, name) === "true";
  if (typeof examples[0] === "bigint") return BigInt(word);
  if (typeof examples[0] !== "number") return word;
  if (word.trim() === "" || Number.isNaN(Number(word))) {
    throw new TypeError(`the parameter "${name}" takes numbers, and "${word}" is none`);
  }
  return Number(word);
}

// "sort (size = 10, order = random)"
function titleOf(name, params = {}) {
  const pairs = Object.entries(params).map(([key, value]) => `${key} = ${String(value)}`);
  return pairs.length > 0 ? `${name} (${pairs.join(", ")})` : name;
}

// One trial for each combination of a benchmark's parameters.
function planTrials(benchmarks, command) {
  for (const name of command.params.keys()) {
    if (!benchmarks.some((benchmark) => Object.hasOwn(benchmark.params, name))) {
      throw new TypeError(`no benchmark has the parameter "${name}"`);
    }
  }
  return benchmarks.flatMap((benchmark) => {
    if (!command.filter.test(benchmark.name)) return [];
    let combinations = [{}];
    for (const [name, own] of Object.entries(benchmark.params)) {
      const values = command.params.get(name)?.map((word) => convert(word, name, own)) ?? own;
      combinations = combinations.flatMap((old) => values.map((one) => ({ ...old, [name]: one })));
    }
    const trial = { ...defaults, ...benchmark, ...command.overrides };
    trial.warmupTime ??= trial.time;
    trial.unit ??= trial.mode === "avgt" ? "ns" : "s";
    return combinations.map((params) => ({ ...trial, params, title: titleOf(trial.name, params) }));
  });
}

module.exports = { nanosecondsPer, planTrials, readBenchmark, readCommand, titleOf };
