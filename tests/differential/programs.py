"""Gets programs from the generator, and runs them."""

import json
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

GENERATOR = Path(__file__).resolve().parent / "generator/main.mjs"


@dataclass
class Program:
    seed: int
    name: str
    text: str
    flags: list[str]
    topics: list[str]
    is_long: bool
    is_portable: bool

    def save(self, folder):
        path = folder / self.name
        path.write_text(self.text)
        return path


@dataclass
class Outcome:
    output: str
    problem: str | None  # why it did not end well


HUNG = "it did not end"
AT_A_LIMIT = "exit 3,"


def generate(engine, seeds):
    command = [*shlex.split(engine), "--jit=off", GENERATOR, str(seeds[0]), str(len(seeds))]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [Program(**json.loads(line)) for line in lines]


def execute(command, timeout):
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=timeout
        )
    except subprocess.TimeoutExpired:
        return Outcome("", HUNG)
    problem = f"exit {done.returncode}, {done.stderr[:600]}" if done.returncode != 0 else None
    return Outcome(done.stdout, problem)
