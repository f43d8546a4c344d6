"""The suites of `compare`: each makes its cases from a folder."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from measuring import CACHE, Case, find_program

OCTANE = {
    name: [name]
    for name in "richards deltablue crypto raytrace earley-boyer regexp splay navier-stokes "
    "pdfjs mandreel code-load box2d".split()
} | {
    "gbemu": ["gbemu-part1", "gbemu-part2"],
    "zlib": ["zlib", "zlib-data"],
    "typescript": ["typescript", "typescript-input", "typescript-compiler"],
}


def installed(folder: Path) -> Path:
    """Installs the folder's npm packages in the cache, and returns where."""
    target = CACHE / folder.name
    manifest = (folder / "package.json").read_text()
    stamp = target / "installed.json"
    if not stamp.exists() or stamp.read_text() != manifest:
        target.mkdir(parents=True, exist_ok=True)
        (target / "package.json").write_text(manifest)
        install = ["npm", "install", "--silent", "--ignore-scripts", "--no-package-lock"]
        subprocess.run(install, cwd=target, check=True)
        stamp.write_text(manifest)
    return target


def written(name: str, text: str) -> Path:
    (CACHE / name).write_text(text)
    return CACHE / name


def dispatch_cases(folder: Path) -> list[Case]:
    baselines = {"c++": [str(CACHE / "native")]}
    subprocess.run(
        ["g++", "-std=c++20", "-O2", folder / "baselines/native.cpp", "-o", CACHE / "native"],
        check=True,
    )
    if shutil.which("javac"):
        subprocess.run(
            ["javac", "-d", CACHE / "java", folder / "baselines/Hotspot.java"], check=True
        )
        baselines["java"] = ["java", "-cp", str(CACHE / "java"), "Hotspot"]
    paths = sorted((folder / "cases").glob("*.js"))
    return [Case(path.stem, [folder / "harness.js", path], baselines=baselines) for path in paths]


def octane_cases(folder: Path) -> list[Case]:
    programs = installed(folder) / "node_modules/benchmark-octane/lib/octane"
    return [
        Case(
            name,
            [
                folder / "prelude.js",
                *(programs / f"{p}.js" for p in ["base", *parts]),
                folder / "driver.js",
            ],
        )
        for name, parts in OCTANE.items()
    ]


def library_cases(folder: Path) -> list[Case]:
    packages = installed(folder)
    return [
        Case(
            w["name"],
            [folder / "prelude.js", *(packages / s for s in w["scripts"]), folder / w["driver"]],
            is_timed=True,
            expected=w["expected"],
        )
        for w in json.loads((folder / "workloads.json").read_text())
    ]


def tool_cases(folder: Path) -> list[Case]:
    packages = installed(folder)
    return [
        Case(w["name"], arguments=w["arguments"], folder=packages, is_timed=True)
        for w in json.loads((folder / "workloads.json").read_text())
    ]


def jetstream_cases(folder: Path) -> list[Case]:
    checkout = Path(os.environ.get("JETSTREAM_DIR", Path.home() / ".cache/hunch/jetstream"))
    if not (checkout / "JetStreamDriver.js").exists():
        sys.exit(f"There is no checkout of JetStream 3 at {checkout}. Set JETSTREAM_DIR to yours.")
    inputs = [checkout / "JetStreamDriver.js", folder / "unpack.mjs", folder / "prelude.js"]
    version = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    unpacked = CACHE / f"jetstream-{version[:12]}"
    if not unpacked.exists():
        partial = unpacked.with_suffix(".partial")
        node = find_program("node") or "node"
        subprocess.run([node, folder / "unpack.mjs", checkout, partial], check=True)
        partial.rename(unpacked)
    workloads = sorted(unpacked.iterdir())
    return [Case(path.name, sorted(path.iterdir()), is_joined=False) for path in workloads]


def idiom_cases(folder: Path) -> list[Case]:
    harness = Path(__file__).with_name("idioms") / "harness.js"
    return [
        Case(name, [harness, path, written(f"{name}.start.js", f'measure("{name}");')])
        for path in sorted((folder / "cases").glob("*.js"))
        for name in re.findall(r'^idioms\["(.+?)"\]', path.read_text(), re.MULTILINE)
    ]


def pause_cases(folder: Path) -> list[Case]:
    return [
        Case(
            f"{size}-mb-alive",
            [folder / "pauses.js", written(f"alive-{size}.start.js", f"measurePauses({size});")],
        )
        for size in (30, 300)
    ]


def startup_cases(_: Path) -> list[Case]:
    script = written("hello.js", '(globalThis.print ?? console.log)("hello");')
    return [Case("hello", [script], is_timed=True, expected="hello", repeats=41, scale=1000)]


SUITES = {
    "dispatch": dispatch_cases,
    "octane": octane_cases,
    "libraries": library_cases,
    "tools": tool_cases,
    "jetstream": jetstream_cases,
    "idioms": idiom_cases,
    "cliffs": idiom_cases,
    "pauses": pause_cases,
    "startup": startup_cases,
}
