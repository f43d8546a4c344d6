"""What the tests of the hunch command share. $HUNCH names the program."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

HUNCH = os.path.abspath(os.environ.get("HUNCH", "build/release/hunch"))
Outcome = subprocess.CompletedProcess[str]


class ShellTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def hunch(self, *arguments: str, **options: Any) -> Outcome:
        defaults: dict[str, Any] = {
            "input": "",
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        command = [HUNCH, *arguments]
        return subprocess.run(
            command, cwd=self.folder, encoding="utf-8", timeout=120, **(defaults | options)
        )

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def script(self, source: str, *options: str) -> Outcome:
        (self.folder / "a.js").write_bytes(source.encode())
        return self.hunch(*options, "--script", "a.js")

    def assert_prints(self, outcome: Outcome, expected: str) -> None:
        self.assertEqual((outcome.returncode, outcome.stdout, outcome.stderr), (0, expected, ""))

    def assert_fails(self, outcome: Outcome, code: int, *parts: str) -> None:
        self.assertEqual(outcome.returncode, code, outcome.stderr)
        for part in parts:
            self.assertIn(part, outcome.stderr)
