// Turns iterations into results, in the format of JMH's JSON files.
"use strict";

const { nanosecondsPer } = require("internal/bench/settings");

const confidence = 0.999;
const percentiles = [0, 50, 90, 95, 99, 99.9, 99.99, 99.999, 99.9999, 100];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function percentileOf(sorted, percent) {
  const rank = Math.min(Math.max((percent / 100) * (sorted.length + 1), 1), sorted.length) - 1;
  const below = sorted[Math.floor(rank)];
  return below + (rank % 1) * (sorted[Math.ceil(rank)] - below);
}

// The data has a list of scores for each fork. As in JMH, fewer than three scores have no error.
function createMetric(system, rawData, scoreUnit) {
  const scores = rawData.flat().sort((a, b) => a - b);
  const count = scores.length;
  const score = sum(scores) / count;
  const variance = sum(scores.map((one) => (one - score) ** 2)) / (count - 1);
  const scoreError =
    count > 2 ? system.studentFactor(confidence, count - 1) * Math.sqrt(variance / count) : NaN;
  const label = (percent) => (Number.isInteger(percent) ? percent.toFixed(1) : String(percent));
  return {
    score,
    scoreError,
    scoreConfidence: [score - scoreError, score + scoreError],
    scorePercentiles: Object.fromEntries(
      percentiles.map((percent) => [label(percent), percentileOf(scores, percent)]),
    ),
    scoreUnit,
    rawData,
  };
}

function scoreOf({ mode, unit }, iteration) {
  const time = iteration.nanoseconds / nanosecondsPer[unit];
  return mode === "avgt" ? time : 1 / time;
}

function unitOf({ mode, unit }) {
  return mode === "avgt" ? `${unit}/op` : `ops/${unit}`;
}

// JMH writes a time as a whole number.
function formatTime(milliseconds) {
  const nanoseconds = Math.round(milliseconds * nanosecondsPer.ms);
  const unit = ["ms", "us", "ns"].find((each) => nanoseconds % nanosecondsPer[each] === 0);
  return `${nanoseconds / nanosecondsPer[unit]} ${unit}`;
}

// There is a list of measured iterations for each fork.
function createResult(system, trial, forks, countsBytes) {
  const metric = (unit, read) => createMetric(system, forks.map((fork) => fork.map(read)), unit);
  const params = Object.entries(trial.params).map(([name, value]) => [name, String(value)]);
  return {
    benchmark: trial.name,
    mode: trial.mode,
    threads: 1,
    forks: trial.forks,
    vmName: "Hunch",
    vmVersion: native.process.version,
    warmupIterations: trial.warmups,
    warmupTime: formatTime(trial.warmupTime),
    warmupBatchSize: 1,
    measurementIterations: trial.iterations,
    measurementTime: formatTime(trial.time),
    measurementBatchSize: 1,
    params: params.length > 0 ? Object.fromEntries(params) : undefined,
    primaryMetric: metric(unitOf(trial), (iteration) => scoreOf(trial, iteration)),
    secondaryMetrics: countsBytes
      ? { "gc.alloc.rate.norm": metric("B/op", (iteration) => iteration.bytes) }
      : {},
  };
}

function toJson(results) {
  return JSON.stringify(results, (key, value) => (Number.isNaN(value) ? "NaN" : value), 2) + "\n";
}

// What a score must be multiplied by to be in nanoseconds; NaN for an unknown unit.
function scaleOf(unit) {
  const [, perOperation, perTime] = /^(?:(\w+)\/op|ops\/(\w+))$/.exec(unit) ?? [];
  const lengths = { __proto__: null, ...nanosecondsPer, min: 60e9, hr: 3600e9, day: 86400e9 };
  return perOperation ? Number(lengths[perOperation]) : 1 / lengths[perTime];
}

function parseResults(text) {
  const results = JSON.parse(text);
  const isResult = (result) =>
    typeof result?.benchmark === "string" &&
    typeof result.primaryMetric?.score === "number" &&
    scaleOf(result.primaryMetric.scoreUnit) > 0;
  if (!Array.isArray(results) || !results.every(isResult)) {
    throw new TypeError("it is not a list of results in JMH's format");
  }
  return results;
}

// Iterations of one fork are not independent, so a t-test would find differences that the next
// run lacks. The stricter rule is that the two intervals do not overlap.
function compare(result, baseline) {
  const keyOf = ({ benchmark, mode, params }) =>
    JSON.stringify([benchmark, mode, Object.entries(params ?? {}).sort()]);
  const old = baseline.find((other) => keyOf(other) === keyOf(result))?.primaryMetric;
  if (old === undefined) return { verdict: "not in the baseline" };
  const { score, scoreError, scoreUnit } = result.primaryMetric;
  const scale = scaleOf(old.scoreUnit) / scaleOf(scoreUnit);
  const before = old.score * scale;
  const margin = old.scoreError * scale + scoreError;
  if (Number.isNaN(margin)) return { before, verdict: "too few iterations to tell" };
  if (Math.abs(score - before) <= margin) return { before, verdict: "no significant difference" };
  const speedup = result.mode === "avgt" ? before / score : score / before;
  const factor = Math.max(speedup, 1 / speedup).toFixed(2);
  return { before, verdict: `significant: ${factor}x ${speedup > 1 ? "faster" : "slower"}` };
}

module.exports = { compare, createResult, parseResults, scoreOf, toJson, unitOf };
