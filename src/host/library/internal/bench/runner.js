// `hunch bench`, in the first process and in each fork. `system` is made by cli/bench/bench.cpp.
"use strict";

const fs = require("fs");
const path = require("path");
const process = require("process");
const { createResult, parseResults, scoreOf, toJson, unitOf } = require("internal/bench/results");
const { planTrials, readBenchmark, readCommand } = require("internal/bench/settings");
const tables = require("internal/bench/tables");
const { runTrial } = require("internal/bench/trial");

const [success, failure, wrongUsage] = [0, 1, 2];

class Runner {
  benchmarks = new Map();
  folder = process.cwd(); // the file may change it

  constructor(system) {
    this.system = system;
    this.command = readCommand(system.options);
    const { baselinePath, jsonPath } = this.command;
    if (system.job !== undefined) return;
    try {
      this.baseline = baselinePath && parseResults(fs.readFileSync(baselinePath, "utf8"));
    } catch (error) {
      throw new Error(`cannot use ${baselinePath} as a baseline: ${error.message}`);
    }
    // Better to find out now than after the run.
    if (jsonPath !== undefined) this.draftPath = system.openResults(jsonPath);
  }

  register(name, fn, options) {
    const benchmark = readBenchmark(name, fn, options);
    if (this.benchmarks.has(name)) throw new TypeError(`Two benchmarks are named "${name}"`);
    this.benchmarks.set(name, benchmark);
  }

  // Returns the exit status.
  run() {
    let trials;
    try {
      trials = planTrials([...this.benchmarks.values()], this.command);
      if (this.benchmarks.size === 0) throw new Error(`${this.system.file} never calls bench()`);
      if (trials.length === 0) throw new Error("no benchmark matches the filter");
    } catch (error) {
      this.system.writeError(`hunch: ${error.message}\n`);
      return wrongUsage;
    }
    return this.system.job === undefined ? this.runAll(trials) : this.runJob(trials);
  }

  runJob(trials) {
    const send = (message) => this.system.send(JSON.stringify(message));
    const trial = trials.find(({ title }) => JSON.stringify(title) === this.system.job);
    if (trial !== undefined) runTrial(this.system, trial, send);
    else send({ error: "The file registered other benchmarks when it was run again.\n" });
    return success;
  }

  runAll(trials) {
    const outcomes = trials.map((trial) => this.measure(trial));
    const results = outcomes.flatMap(({ result }) => result ?? []);
    const sections = outcomes.map(({ listing }) => listing);
    if (results.length > 0) {
      sections.push(tables.formatResults(results));
      if (this.baseline) sections.push(tables.formatComparison(results, this.baseline));
    }
    sections.push(...outcomes.map(({ remark }) => remark));
    this.system.write(sections.filter(Boolean).join("\n"));
    const isWhole = results.length === trials.length;
    if (this.draftPath !== undefined) this.save(results, isWhole);
    return isWhole ? success : failure;
  }

  // Earlier results give way only to those of a run in which nothing failed.
  save(results, isWhole) {
    const { jsonPath } = this.command;
    const earlier = fs.statSync(path.resolve(this.folder, jsonPath), { throwIfNoEntry: false });
    if (!isWhole && earlier?.size > 0) {
      this.system.writeError(`hunch: ${jsonPath} is left as it was, since a benchmark failed\n`);
      return;
    }
    fs.writeFileSync(this.draftPath, toJson(results));
    this.system.commitResults();
  }

  measure(trial) {
    const forks = [];
    let listing;
    for (let number = 1; number <= Math.max(trial.forks, 1); number++) {
      const place = trial.forks > 0 ? `fork ${number} of ${trial.forks}` : "without a fork";
      this.system.writeError(`# ${trial.title}, ${place}\n`);
      const { iterations, hotInstructions, error } = this.runFork(trial);
      this.system.writeError(`${error ?? ""}\n`);
      if (error !== undefined) return { remark: `Failed: ${trial.title}\n` };
      forks.push(iterations);
      listing = hotInstructions && `# ${trial.title}\n${hotInstructions}`;
    }
    const events = forks.flat().flatMap((iteration) => iteration.events);
    const isIdle = forks.some((iterations) => iterations.at(-1).isIdle);
    return {
      result: createResult(this.system, trial, forks, this.command.profilers.includes("gc")),
      remark:
        tables.formatWarning(trial.title, events) +
        (isIdle ? tables.formatIdleWarning(trial.title) : ""),
      listing,
    };
  }

  runFork(trial) {
    const iterations = [];
    let warmups = 0;
    let ending;
    const receive = (message) => {
      if (!("isWarmup" in message)) {
        ending = message;
        return;
      }
      if (!message.isWarmup) iterations.push(message);
      const label = message.isWarmup ? `Warm-up ${++warmups}:` : `Iteration ${iterations.length}:`;
      const score = tables.formatScore(scoreOf(trial, message));
      this.system.writeError(`${label.padEnd(13)} ${score} ${unitOf(trial)}\n`);
    };
    if (trial.forks === 0) {
      runTrial(this.system, trial, receive);
    } else {
      process.chdir(this.folder);
      const job = JSON.stringify(trial.title);
      const fault = this.system.fork(job, (line) => receive(JSON.parse(line)));
      if (fault || !ending) ending = { error: `The fork ${fault || "ended too soon"}.\n` };
    }
    return { iterations, ...ending };
  }
}

// Returns a message if the command line is wrong.
module.exports = function createRunner(system) {
  let runner;
  try {
    runner = new Runner(system);
  } catch (error) {
    return error.message;
  }
  system.module.setRunner((name, fn, options) => runner.register(name, fn, options));
  return {
    samplesInstructions: runner.command.profilers.includes("asm"),
    run: () => runner.run(),
  };
};
