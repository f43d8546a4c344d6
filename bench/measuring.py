"""Runs one case on several engines, which take turns."""

import os
import shlex
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "hunch-bench"
TIME_LIMIT_SECONDS = 300
# Node and Bun run a file as a module; this runs it as the classic script that the others see.
AS_SCRIPTS = """{
  const [vm, fs] = [require('vm'), require('fs')];
  for (const file of process.argv.slice(1)) vm.runInThisContext(fs.readFileSync(file, 'utf8'));
}"""
SCRIPT_OPTIONS: dict[str, list[str]] = {
    # Without this flag Node compiles Octane's zlib as WebAssembly, which is other work.
    "node": ["--no-validate-asm", "-e", AS_SCRIPTS],
    "bun": ["--no-install", "-e", AS_SCRIPTS],
    "jsc": [],
}


@dataclass
class Case:
    """Unless it is timed from outside, it ends by printing a line of its cost and its answer."""

    name: str
    scripts: list[Path] = field(default_factory=list)
    is_joined: bool = True  # the scripts run as one file
    arguments: list[str] = field(default_factory=list)  # in place of scripts, as for Node
    folder: Path | None = None  # to run in
    is_timed: bool = False  # the cost is wall time, and the answer is all of the output
    expected: str | None = None
    repeats: int = 1
    scale: float = 1
    baselines: dict[str, list[str]] = field(default_factory=dict)


def find_program(name: str) -> str | None:
    found = shutil.which(name, path=f"{CACHE}/peers/bin{os.pathsep}{os.environ['PATH']}")
    return found and os.path.abspath(found)


def command_for(engine: str, case: Case, scripts: list[Path]) -> list[str]:
    command = shlex.split(engine)
    command[0] = find_program(command[0]) or command[0]
    if case.arguments:
        return [word for word in command if word != "--script"] + case.arguments
    paths = [str(path) for path in scripts]
    if Path(command[0]).name in SCRIPT_OPTIONS:
        return command + SCRIPT_OPTIONS[Path(command[0]).name] + paths
    return command + [word for path in paths[:-1] for word in ("-I", path)] + paths[-1:]


def run_once(command: list[str], case: Case) -> tuple[float, str] | None:
    """Returns the cost and the answer, or None where a baseline lacks the case."""
    start = time.perf_counter()
    done = subprocess.run(
        command,
        cwd=case.folder,
        env=os.environ | {"DO_NOT_TRACK": "1"},  # or Bun sends crash reports
        capture_output=True,
        text=True,
        errors="replace",
        timeout=TIME_LIMIT_SECONDS,
    )
    seconds = time.perf_counter() - start
    output = done.stdout.strip()
    if done.returncode != 0:
        raise ValueError(f"exit {done.returncode}: {(done.stderr.strip() or output)[:200]}")
    if case.expected is not None and output != case.expected.strip():
        raise ValueError(f"wrong output: {output[:200]}")
    if case.is_timed:
        return seconds * case.scale, output
    if not output:
        return None
    cost, *answer = output.splitlines()[-1].split()
    if len(answer) != 1 or not cost[0].isdigit():
        raise ValueError(output.splitlines()[-1][:200])
    return float(cost), answer[0]


def run_case(
    case: Case, engines: dict[str, str], rounds: int
) -> tuple[dict[str, float], list[str]]:
    """Returns each engine's median cost, and what went wrong."""
    scripts = case.scripts
    if scripts and case.is_joined:
        scripts = [CACHE / f"{case.name}.run.js"]
        scripts[0].write_bytes(b"\n;\n".join(path.read_bytes() for path in case.scripts))
    commands = {name: command_for(engine, case, scripts) for name, engine in engines.items()}
    commands |= {name: [*command, case.name] for name, command in case.baselines.items()}
    costs: dict[str, list[float]] = {}
    answers: dict[str, str] = {}
    faults = []
    for _ in range(rounds * case.repeats):
        for name, command in list(commands.items()):
            try:
                result = run_once(command, case)
                if result is None and name in engines:
                    raise ValueError("printed nothing")
            except (ValueError, OSError, subprocess.TimeoutExpired) as error:
                faults.append(f"{case.name} on {name}: {error}")
                del commands[name]
                continue
            if result:
                costs.setdefault(name, []).append(result[0])
                answers[name] = result[1]
    if len(set(answers.values())) > 1:
        starts = {name: answer[:200] for name, answer in answers.items()}
        faults.append(f"{case.name}: the answers differ: {starts}")
    return {name: statistics.median(values) for name, values in costs.items()}, faults
