"""Runs the commands of docs/tuning.md, with short iterations, and asserts on no time."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

from shell import ShellTest

ROOT = Path(__file__).resolve().parents[2]
QUICK = ["--forks", "1", "--warmups", "0", "--iterations", "3", "--time", "5ms"]


class TuningGuide(ShellTest):
    def run_line(self, line: str) -> str:
        program, *words = shlex.split(line)
        if program != "hunch":
            return subprocess.check_output([program, *words], cwd=self.folder, text=True)
        outcome = self.hunch(*words, *(QUICK if words[0] == "bench" else []))
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        return outcome.stdout

    def test_it_finds_the_cause_and_removes_it(self) -> None:
        shutil.copytree(ROOT / "examples/tuning", self.folder, dirs_exist_ok=True)
        lines = re.findall(r"(?m)^\$ (.*)", (ROOT / "docs/tuning.md").read_text())
        slow, measured, _, fast, compared = map(self.run_line, lines)
        finding = "`find` searches 4,000 items on average, 20,000 times"
        self.assertIn(finding, slow)
        self.assertNotIn(finding, fast)
        self.assertEqual(slow.splitlines()[0], fast.splitlines()[0])
        self.assertRegex(measured, r"\nsales +avgt +3 ")
        self.assertRegex(compared, r"Verdict\nsales .*significant")
