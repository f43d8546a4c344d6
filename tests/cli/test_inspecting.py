"""Tests --print-asm, --iongraph and `hunch explain`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from shell import ShellTest

TOOLS = Path(__file__).resolve().parent.parent / "inspect"
Json = dict[str, Any]


class InspectingTest(ShellTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(TOOLS / "fixtures", self.folder, dirs_exist_ok=True)

    def output_of(self, *arguments: str) -> str:
        outcome = self.hunch(*arguments)
        self.assertEqual((outcome.returncode, outcome.stderr), (0, ""))
        return outcome.stdout

    def check(self, tool: str, *arguments: str) -> str:
        command = [sys.executable, str(TOOLS / tool), *arguments]
        outcome = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(outcome.returncode, 0, outcome.stdout + outcome.stderr)
        return outcome.stdout

    def read_json(self, name: str) -> Json:
        data: Json = json.loads((self.folder / name).read_text())
        return data


class MachineCode(InspectingTest):
    def test_is_annotated(self) -> None:
        text = self.output_of("--print-asm=totalArea", "shapes.js")
        self.assertRegex(text, r"shapes.js:8, in area, inlined into totalArea: return this.width")
        self.assertRegex(text, r"; Shape.prototype\n(.*\n){0,3}.*; exit: a receiver outside the")
        self.assertRegex(text, r"; v\d+ = Int32MultiplyChecked")
        self.assertRegex(
            text, r"(call|bl) .*; deoptimize at .*shapes.js:17: an object of a new shape"
        )
        self.assertNotIn("machine code of weigh", text)
        self.assertNotIn("  db ", text)

    def test_a_name_that_was_never_compiled(self) -> None:
        self.assert_fails(self.hunch("--print-asm=nosuch", "shapes.js"), 0, "no function named")


class Terminals(InspectingTest):
    def test_no_control_character_of_a_program_reaches_them(self) -> None:
        source = (self.folder / "visitors.js").read_text()
        marked = source.replace(";\n", "; /*<\x1b\x9b\u202e>*/\n")
        (self.folder / "a\x1b.js").write_text(marked)
        for command in "explain", "--print-asm":
            with self.subTest(command):
                text = self.output_of(command, "a\x1b.js")
                self.assertIn("/*<   >*/", text)
                self.assertNotRegex(text, "[\x1b\x9b\u202e]")


class Iongraph(InspectingTest):
    def test_every_pass_is_valid(self) -> None:
        for options in (), ("--jit=eager",), ("--disable=speculation",):
            self.output_of("--iongraph=graph.json", *options, "awkward.js")
            self.check("check-iongraph", "graph.json")

    def test_loop_entries_and_lowered_passes(self) -> None:
        self.output_of("--iongraph=graph.json", "awkward.js")
        functions = self.read_json("graph.json")["functions"]
        passes = next(f["passes"] for f in functions if f["name"].startswith("nested (from"))
        self.assertIn("osr", passes[0]["mir"]["blocks"][0]["attributes"])
        self.assertEqual([bool(p["lir"]["blocks"]) for p in passes[-3:]], [False, True, True])

    def test_a_file_is_completed_when_the_script_exits(self) -> None:
        self.assert_fails(self.hunch("--iongraph=graph.json", "-e", "process.exit(7)"), 7)
        self.assertEqual(self.read_json("graph.json")["version"], 1)

    def test_a_file_that_cannot_be_written(self) -> None:
        self.assert_fails(self.hunch("--iongraph=no/graph.json", "shapes.js"), 2, "no/graph.json")


class Explaining(InspectingTest):
    def findings(self, *arguments: str) -> list[Json]:
        self.output_of("explain", "--background-compile=off", "--json=report.json", *arguments)
        report = self.read_json("report.json")
        self.assertEqual(report["version"], 1)
        findings: list[Json] = report["findings"]
        return findings

    def assert_finds(self, findings: list[Json], kind: str, line: int, reason: str) -> Json:
        found = [f for f in findings if (f["kind"], f["place"]["line"]) == (kind, line)]
        self.assertRegex("\n".join(f["reason"] for f in found), reason)
        return found[0]

    def test_the_text_follows_the_output(self) -> None:
        self.assertRegex(
            self.output_of("explain", "-I", "shapes.js", "visitors.js"),
            r"^72\n\nThe program took (.*\n)+.*visitors.js:4:15 +\[built-in-work.*\n +`some` .*\n"
            r"(.*\n)? +\| return seen.some.*\n +\| {13}\^\n",
        )

    def test_findings(self) -> None:
        findings = self.findings("shapes.js")
        times = [finding["milliseconds"] for finding in findings]
        self.assertEqual(times, sorted(times, reverse=True))
        reason = "inlined for all 3 subclasses of Shape until Ring overrode it at shapes.js:45"
        self.assert_finds(findings, "broken-assumption", 17, reason)
        self.assert_finds(findings, "indirect-call", 28, "several different functions")
        self.assert_finds(findings, "deoptimization", 33, "a value of a new type")
        self.assert_finds(findings, "inlined-call", 17, "has 2 targets")
        shapes = self.assert_finds(findings, "polymorphic-access", 23, "`weight`.* 3 shapes")
        self.assertEqual(
            [(shape["label"], shape["place"]["line"]) for shape in shapes["related"]],
            [
                ("Object{weight, label}", 53),
                ("Object{label, weight}", 54),
                ("Object{fragile, label, weight}", 55),
            ],
        )

    def test_classes_of_plain_functions(self) -> None:
        findings = self.findings("prototypes.js")
        reason = "`legs` was inlined for all 3 subclasses of Animal until Bird overrode it at .*:29"
        self.assert_finds(findings, "broken-assumption", 17, reason)
        self.assert_finds(findings, "inlined-call", 38, "`steps` was inlined")
        self.assert_finds(findings, "generic-operation", 39, "the key varies")
        self.assert_finds(findings, "broken-assumption", 43, "scale was assigned at .*:45")

    def test_a_generator_may_be_interrupted_as_it_is_resumed(self) -> None:
        code = """
            function* count(limit) { while (limit-- > 0) yield parseInt("1"); }
            let sum = 0;
            for (const one of count(100_000)) sum += one;
            print(sum);
        """
        self.assertTrue(self.output_of("explain", "-e", code).startswith("100000\n"))

    def test_a_missing_file_is_not_explained(self) -> None:
        outcome = self.hunch("explain", "missing.js")
        self.assertEqual((outcome.returncode, outcome.stdout), (2, ""))
        self.assertEqual(
            outcome.stderr, "hunch: cannot read missing.js: No such file or directory\n"
        )

    def test_a_program_that_throws_is_explained(self) -> None:
        outcome = self.hunch("explain", "-e", "throw 1")
        self.assertEqual(outcome.returncode, 1)
        self.assertIn("It failed", outcome.stdout)

    def test_wrong_usage_overwrites_no_script(self) -> None:
        self.assert_fails(self.hunch("explain"), 2, "no file")
        self.assert_fails(self.hunch("explain", "--html", "shapes.js", "100"), 2, "shapes.js")
        self.assert_fails(self.hunch("--json", "a.json", "shapes.js"), 2, "hunch explain")
        self.assertEqual(self.output_of("shapes.js", "1"), "72\n")
