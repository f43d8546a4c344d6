// Results as text.
"use strict";

const { compare } = require("internal/bench/results");
const { titleOf } = require("internal/bench/settings");

const mostEventsShown = 5;

function formatScore(score) {
  if (Number.isNaN(score)) return "";
  return score > 0 && score < 0.001 ? score.toExponential(0) : score.toFixed(3);
}

// Columns are aligned to the right, except the first and those whose headings are listed.
function formatTable(rows, leftHeadings = []) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell, column) =>
    column === 0 || leftHeadings.includes(rows[0][column])
      ? cell.padEnd(widths[column])
      : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd() + "\n").join("");
}

function formatResults(results) {
  const names = [...new Set(results.flatMap((result) => Object.keys(result.params ?? {})))];
  const rows = results.flatMap(({ benchmark, params, mode, primaryMetric, secondaryMetrics }) =>
    [["", primaryMetric], ...Object.entries(secondaryMetrics)].map(([label, metric]) => [
      label ? `${benchmark}:${label}` : benchmark,
      ...names.map((name) => params?.[name] ?? "N/A"),
      mode,
      String(metric.rawData.flat().length),
      formatScore(metric.score),
      Number.isNaN(metric.scoreError) ? "" : `± ${formatScore(metric.scoreError)}`,
      metric.scoreUnit,
    ]),
  );
  const middle = names.map((name) => `(${name})`);
  return formatTable([["Benchmark", ...middle, "Mode", "Cnt", "Score", "Error", "Units"], ...rows]);
}

function formatComparison(results, baseline) {
  const rows = results.map((result) => {
    const { before = NaN, verdict } = compare(result, baseline);
    const { score, scoreUnit } = result.primaryMetric;
    const percent = (score / before - 1) * 100;
    const change = Number.isNaN(percent) ? "" : `${percent >= 0 ? "+" : ""}${percent.toFixed(1)}%`;
    const title = titleOf(result.benchmark, result.params);
    return [title, formatScore(before), formatScore(score), scoreUnit, change, verdict];
  });
  const headings = ["Benchmark", "Baseline", "Score", "Units", "Change", "Verdict"];
  return formatTable([headings, ...rows], ["Verdict"]);
}

// Empty if the engine left the code alone while it was measured.
function formatWarning(title, events) {
  if (events.length === 0) return "";
  const counts = new Map();
  for (const { kind, name, place, reason, count } of events) {
    const line = `  ${name} (${place}) was ${kind}${reason && `: ${reason}`}`;
    counts.set(line, (counts.get(line) ?? 0) + count);
  }
  const lines = [...counts].map(([line, count]) => (count > 1 ? `${line} (${count} times)` : line));
  const hidden = lines.splice(mostEventsShown).length;
  if (hidden > 0) lines.push(`  and ${hidden} more`);
  return (
    `Warning: ${title} had not settled when it was measured:\n${lines.join("\n")}\n` +
    `Warm it up for longer. If that does not help, "hunch explain" says why.\n`
  );
}

function formatIdleWarning(title) {
  return (
    `Warning: ${title} was optimized away: its compiled code changes and computes nothing.\n` +
    "Return what it computes, or give that to blackhole(), and pass constant inputs through opaque().\n"
  );
}

module.exports = { formatComparison, formatIdleWarning, formatResults, formatScore, formatWarning };
