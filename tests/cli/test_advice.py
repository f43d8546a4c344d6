"""Tests what `hunch explain` says of slow programs, and that its advice keeps their results."""

import json
import re
from pathlib import Path
from typing import Any

from shell import ShellTest

ADVICE = Path(__file__).resolve().parents[2] / "bench/advice"
CASE = re.compile(r"(?s)export const (\w+) = \{.*?[;,] // ([a-z-]+): ([^\n]*)")


class ExplainTest(ShellTest):
    def explain(self, *arguments: str) -> Any:
        outcome = self.hunch("explain", "--background-compile=off", "--json=a.json", *arguments)
        self.assertEqual((outcome.returncode, outcome.stderr), (0, ""))
        self.text = " ".join(outcome.stdout.split())
        return json.loads((self.folder / "a.json").read_text())


class Advice(ExplainTest):
    def test_each_slow_line_gets_its_cause(self) -> None:
        for name in "work.mjs", "runtime.mjs", "compiler.mjs":
            source = (ADVICE / name).read_text()
            cases = list(CASE.finditer(source))
            self.assertEqual(len(cases), source.count("export const"))
            for case in cases:
                with self.subTest(case[1]):
                    report = self.explain(str(ADVICE / "cases.mjs"), case[1])
                    wanted = (case[2], str(ADVICE / name), source.count("\n", 0, case.end()) + 1)
                    reasons = [
                        f["reason"]
                        for f in report["findings"]
                        if (f["kind"], f["place"]["file"], f["place"]["line"]) == wanted
                    ]
                    self.assertRegex("\n".join(reasons), case[3], self.text)
                    self.check_accounts(report)

    def check_accounts(self, report: Any) -> None:
        run = report["milliseconds"]["run"]
        self.assertAlmostEqual(sum(line["milliseconds"] for line in report["lines"]), run, 3)
        for finding in report["findings"]:
            if finding["advice"]:
                self.assertGreaterEqual(finding["milliseconds"], run / 100.001)
                self.assertNotIn("node_modules", finding["place"]["file"])


class Measuring(ExplainTest):
    SOURCE = """const seen = [];
        for (let i = 0; i < 3000; i++) {
          if (!seen.some(
            (other) => other.id === `${i}`,
          )) seen.push({ id: `${i}` });
        }"""

    def test_runs_are_counted_and_growth_is_seen_in_every_tier(self) -> None:
        for option, count in ("--jit=off", 1000), ("--jit=on", 3000), ("--jit=eager", 3000):
            with self.subTest(option):
                self.write({"a.js": self.SOURCE.replace("3000", str(count))})
                findings = self.explain(option, "a.js")["findings"]
                (found,) = [f for f in findings if f["kind"] == "built-in-work" and f["advice"]]
                work = found["work"]
                self.assertEqual((found["place"]["line"], work["runs"]), (3, count))
                self.assertEqual((work["kind"], work["grows"]), ("searching", True))
                self.assertAlmostEqual(work["average"], count / 2, delta=count / 20)
                self.assertRegex(self.text, r"a\.js:3:\d+ .* quadratic.* To change: Put the items")

    def test_measuring_runs_no_script(self) -> None:
        source = """
          let reads = 0;
          const cycle = { get a() { return reads++; }, list: [] };
          cycle.list.push(cycle, new Proxy({}, { ownKeys: () => (reads++, []) }));
          for (let i = 0; i < 2000; i++) JSON.stringify({ cycle, toJSON: () => 1 });
          console.log(reads);"""
        self.explain("--stress=types", "-e", source)
        self.assertTrue(self.text.startswith("0 "))

    def test_when_nothing_stands_out_it_says_so(self) -> None:
        self.assertIn("There is nothing to change", self.explain("-e", "1")["verdict"])
        self.assertNotIn("To change", self.text)
