"""Tests what `hunch explain` says of slow programs, and that its advice keeps their results."""

import json
import re
import signal
import subprocess
import time
from pathlib import Path
from typing import Any

from shell import HUNCH, ShellTest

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

    def test_a_list_that_is_measured_is_still_optimized_away(self) -> None:
        source = """
          const add = (a, b) => a + b;
          const forward = (...values) => add(...values);
          function run() { for (let i = 0; i < 1000; i++) forward(i, 1); }
          for (let i = 0; i < 100; i++) run();"""
        self.explain("--print-ir=run", "-e", source)
        graph = self.text.split("graph of run")[-1].split("The program took")[0]
        self.assertIn("look_for_explain", graph)
        self.assertNotIn("Allocate", graph)

    def test_a_list_that_compiled_code_makes_is_measured(self) -> None:
        source = """
          function distinct(count) {
            const seen = [];
            for (let i = 0; i < count; i++) if (!seen.includes(`${i}`)) seen.push(`${i}`);
          }
          for (let i = 0; i < 2000; i++) distinct(2);
          distinct(6000);"""
        work = self.explain("-e", source)["findings"][0]["work"]
        self.assertAlmostEqual(work["last"], 5500, delta=250)

    def test_an_input_that_is_not_read_is_not_blamed(self) -> None:
        source = """
          const text = "a line\\n".repeat(3e6);
          const queue = Array.from({ length: 3e6 }, (_, i) => i);
          const word = /\\w+|\\s/y;
          for (let i = 0, at = 0; i < 1e5; i++) {
            at = text.indexOf("\\n", at) + 1;
            word.exec(text.slice(1));
            queue.some((item) => item >= 0);
            queue.shift();
          }"""
        findings = self.explain("-e", source)["findings"]
        reasons = [f["reason"] for f in findings if f["work"] and f["work"]["runs"] == 1e5]
        self.assertTrue(reasons)
        for reason in reasons:
            self.assertNotIn("on average", reason)

    def test_a_pause_from_outside_is_no_wait(self) -> None:
        source = "for (let i = 0; Date.now() - performance.timeOrigin < 900; i++);"
        command = [HUNCH, "explain", "--json=a.json", "-e", source]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
            for _ in range(10):
                for step in signal.SIGSTOP, signal.SIGCONT:
                    time.sleep(0.04)
                    process.send_signal(step)
        findings = json.loads((self.folder / "a.json").read_text())["findings"]
        self.assertEqual([f for f in findings if f["kind"] == "waiting" and f["advice"]], [])

    def test_a_test_of_two_shapes_is_not_blamed_for_its_loop(self) -> None:
        source = """
          const head = { next: null };
          for (let value = 0; value < 10000; value++) {
            let last = head;
            while (last.next !== null) last = last.next;
            last.next = { value, next: null };
          }"""
        self.assertRegex(self.explain("-e", source)["findings"][0]["reason"], "2 nested loops")

    def test_code_that_a_package_generates_is_the_packages(self) -> None:
        body = "(list) => list.filter((item, at) => list.indexOf(item) === at)"
        main = """import { distinct } from "./node_modules/sets/index.mjs";
          distinct(Array.from({ length: 8000 }, (_, i) => `${i}`));"""
        for maker in f"eval('{body}')", f"new Function('return {body}')()":
            with self.subTest(maker):
                package = f"export const distinct = {maker};"
                self.write({"a.mjs": main, "node_modules/sets/index.mjs": package})
                report = self.explain("a.mjs")
                self.assertEqual(report["lines"][0]["place"]["line"], 2)
                self.assertRegex(self.text, r"1\. a\.mjs:2:.* `distinct` of the package `sets`")

    def test_the_compilers_choices_have_words(self) -> None:
        source = """
          function* count(limit) { for (let i = 0; i < limit; i++) yield i; }
          function* nested(depth) { if (depth > 0) for (const n of nested(depth - 1)) yield n; }
          const table = new Map([[1, 2], [3, 4]]);
          const add = (...numbers) => numbers.length;
          const long = Array(20).fill(1);
          const bound = add.bind(null, 1);
          function run() {
            let sum = 0;
            for (const n of count(9)) sum += n;
            for (const [key, value] of table) sum += key + value;
            sum += add(...long);
            sum += bound(2);
            return sum + nested(3).next().done;
          }
          for (let i = 0; i < 20000; i++) run();"""
        findings = self.explain("-e", source)["findings"]
        said = {line: "" for line in range(20)}
        for finding in findings:
            said[finding["place"]["line"]] += finding["reason"] + "\n"
        self.assertIn("the generator `count` was inlined", said[10])
        self.assertNotIn("calls the runtime", said[11])
        self.assertIn("`add` was inlined", said[13])
        self.assertIn("spread from a list that is long", said[12])
        self.assertIn("the runtime makes the list of arguments", said[5])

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
