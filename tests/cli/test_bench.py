"""Tests `hunch bench`. No test depends on how long anything takes."""

import json
import math
import re
import statistics
from typing import Any

from shell import Outcome, ShellTest

IMPORTS = 'import { bench, blackhole, opaque } from "hunch:bench";\n'
QUICK = ["--forks", "0", "--warmups", "0", "--iterations", "3", "--time", "1ms"]


class Bench(ShellTest):
    def bench(self, source: str, *options: str) -> Outcome:
        self.write({"a.js": IMPORTS + source})
        return self.hunch("bench", "a.js", *QUICK, "--json", "out.json", *options)

    def results(self) -> Any:
        return json.loads((self.folder / "out.json").read_text())

    def test_it_warns_of_what_was_optimized_away(self) -> None:
        source = """
          let kept;
          bench("unused", () => { Math.sqrt(opaque(2.5)); });
          bench("constant", () => Math.sqrt(2.5));
          bench("returned", () => Math.sqrt(opaque(2.5)));
          bench("consumed", () => { blackhole(opaque(2.5) * 3); });
          bench("stored", () => { kept = opaque(2.5) * 3; });"""
        outcome = self.bench(source, "--background-compile=off", "--time", "20ms")
        warned = re.findall(r"Warning: (\w+) was optimized away", outcome.stdout)
        self.assertEqual(warned, ["unused", "constant"])

    def test_hot_routines_of_the_runtime_are_named(self) -> None:
        source = (
            'bench("parse", JSON.parse, { setup: () => JSON.stringify([..."a".repeat(9999)]) })'
        )
        outcome = self.bench(source, "--prof", "asm", "--time", "30ms")
        self.assertRegex(outcome.stdout, r"%  \w+::\S+, for benchmarkLoop")

    def test_each_combination_of_parameters_runs_in_fresh_processes(self) -> None:
        source = """
          let setups = 0;
          bench("sum", (state) => state.size, {
            params: { size: [1, 2], kind: ["a"] },
            setup: async ({ size }) => ({ size, setups: ++setups }),
            teardown: (state) => console.log(state),
          });
          bench("other", () => {});"""
        outcome = self.bench(source, "--forks", "2", "--param", "size=1,30", "--filter", "^s")
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        self.assertEqual(outcome.stdout.count("{ size: 30, setups: 1 }"), 2)
        self.assertIn("# sum (size = 30, kind = a), fork 2 of 2\nIteration 1:", outcome.stderr)
        self.assertRegex(outcome.stdout, r"Benchmark +\(size\) +\(kind\) +Mode +Cnt +Score +Error")
        self.assertRegex(outcome.stdout, r"\nsum +30 +a +avgt +6 +[\d.]+ +± [\d.]+ +ns/op\n")

        _, result = self.results()
        self.assertEqual(result["params"], {"size": "30", "kind": "a"})
        metric = result["primaryMetric"]
        scores = metric["rawData"][0] + metric["rawData"][1]
        self.assertAlmostEqual(metric["score"] / statistics.mean(scores), 1)
        standard_error = statistics.stdev(scores) / math.sqrt(6)
        self.assertAlmostEqual(metric["scoreError"] / standard_error, 6.869, places=3)
        self.assertAlmostEqual(metric["scorePercentiles"]["50.0"] / statistics.median(scores), 1)

    def test_a_benchmark_that_fails_does_not_stop_the_others(self) -> None:
        source = """
          bench("throws", () => null.x);
          bench("rejects", async () => { await null; throw new RangeError("late"); });
          bench("stalls", () => new Promise(() => {}));
          bench("exits", () => process.exit(7));
          bench("waits", () => new Promise(setImmediate), { mode: "thrpt", unit: "ms" });"""
        outcome = self.bench(source, "--forks", "1")
        self.assert_fails(outcome, 1, "a.js:3:", "RangeError: late", "can settle", "status 7")
        self.assertNotIn("node:internal", outcome.stderr)
        self.assertEqual(outcome.stdout.count("Failed: "), 4)
        self.assertEqual([r["primaryMetric"]["scoreUnit"] for r in self.results()], ["ops/ms"])

    def test_a_returned_object_is_really_allocated(self) -> None:
        source = """
          bench("returned", () => ({ x: 1 }));
          bench("consumed", () => void blackhole({ x: 1 }));
          bench("dropped", () => ({ x: 1 }).x);"""
        self.bench(source, "--prof", "gc", "--jit=eager", "--warmups", "3", "--time", "20ms")
        returned, consumed, dropped = (
            r["secondaryMetrics"]["gc.alloc.rate.norm"]["rawData"][0][-1] for r in self.results()
        )
        self.assertGreaterEqual(returned, 16)
        self.assertAlmostEqual(returned, consumed, delta=1)
        self.assertEqual(dropped, 0)

    def test_only_intervals_that_do_not_overlap_are_significant(self) -> None:
        def old(name: str, score: float, error: Any) -> dict[str, Any]:
            metric = {"score": score, "scoreError": error, "scoreUnit": "s/op"}
            return {"benchmark": name, "mode": "avgt", "primaryMetric": metric}

        baseline = [old("a", 1e6, 1), old("b", 1e6, 2e6), old("c", 1, "NaN")]
        self.write({"old.json": json.dumps(baseline)})
        source = 'for (const name of "abcd") bench(name, () => {});'
        printed = self.bench(source, "--baseline", "old.json").stdout
        self.assertRegex(printed, r"\na +1000000000000000\.000 .* significant: [\d.]+x faster\n")
        self.assertRegex(printed, r"\nb .* no significant difference\n")
        self.assertRegex(printed, r"\nc .* too few iterations to tell\n")
        self.assertRegex(printed, r"\nd .* not in the baseline\n")

    def test_it_warns_of_code_that_had_not_settled(self) -> None:
        source = """
          function spin() { for (let i = 0; i < 1e5; i++); }
          let calls = 0;
          bench("late", () => ++calls === 2 && spin());"""
        printed = self.bench(source, "--background-compile=off").stdout
        self.assertIn("Warning: late had not settled", printed)
        self.assertIn("spin (", printed)
        self.assertNotIn("Warning", self.bench(source, "--jit=off").stdout)

    def test_hot_instructions(self) -> None:
        source = 'bench("a", () => { for (let i = 0; i < 1e6; i++) blackhole(Math.sqrt(i)); });'
        printed = self.bench(source, "--prof", "asm", "--time", "50ms").stdout
        self.assertIn("The hottest instructions of", printed)
        self.assertRegex(printed, r"\n +[\d.]+% +[0-9a-f]{4}  \w+")
        self.assertIn("sqrtsd", printed)

    def test_wrong_usage(self) -> None:
        good = 'bench("a", () => {}, { params: { n: [1] } });'
        cases = [
            (good, ["--time", "5"], 2, "--time must be a duration"),
            (good, ["--iterations", "0"], 2, "--iterations must be a whole number from 1"),
            (good, ["--prof", "heap"], 2, "--prof must be gc or asm"),
            (good, ["--param", "m=1"], 2, 'no benchmark has the parameter "m"'),
            (good, ["--param", "n=x"], 2, "takes numbers"),
            (good, ["--filter", "b"], 2, "no benchmark matches"),
            (good, ["--baseline", "a.js"], 2, "cannot use a.js as a baseline"),
            (good, ["--json", "no/such"], 2, "no/such"),
            (good, ["--fork"], 2, "unknown option"),
            ("", [], 2, "a.js never calls bench()"),
            (good + good, [], 1, 'Two benchmarks are named "a"'),
            ('bench("a", () => {}, { warmup: 1 });', [], 1, 'unknown option "warmup"'),
        ]
        for source, options, status, message in cases:
            with self.subTest(message):
                self.assert_fails(self.bench(source, *options), status, message)
        self.assert_fails(self.hunch("a.js"), 1, "hunch bench FILE")
        self.assert_fails(self.hunch("bench", "missing.js"), 2, "missing.js")
