"""The options under which a program must give the interpreter's results."""

import re
import shlex
import subprocess
from dataclasses import dataclass, replace

WATCHING = ["--trace=compile,inline,deopt", "--iongraph=/dev/null"]


@dataclass(frozen=True)
class Mode:
    jit: str = "on"
    in_background: bool = False
    stress: tuple[str, ...] = ()
    disabled: str | None = None
    is_watched: bool = False

    def options(self):
        options = [f"--jit={self.jit}"]
        options += ["--background-compile=off"] if not self.in_background else []
        options += [f"--stress={','.join(self.stress)}"] if self.stress else []
        options += WATCHING if self.is_watched else []
        return options + ([f"--disable={self.disabled}"] if self.disabled else [])


class Rotation:
    """Chooses each program's modes by its seed.

    A short program is compiled eagerly, which finds most for the time. A long one reaches the real
    thresholds, where feedback has had time to go stale.
    """

    def __init__(self, engine):
        usage = subprocess.check_output([*shlex.split(engine), "--help"], text=True)
        self.can_stress_types = "types" in re.search(r"--stress (\S+)", usage)[1]
        features = re.search(r"--disable (\S+)", usage)[1].split("|")
        self.variations = [Mode(disabled=feature) for feature in features]
        self.variations += [Mode()] * len(features)
        self.variations += [Mode(disabled="speculation"), Mode(stress=("deopt",))] * 4
        self.variations += [Mode(stress=("gc",)), Mode(stress=("slices",)), Mode(is_watched=True)]

    def modes_for(self, program):
        turn, place = divmod(program.seed, len(self.variations))
        variation = self.variations[place]
        if program.is_long:
            modes = [variation, Mode(in_background=True)]
        else:
            modes = [replace(variation, jit="eager")]
        if self.can_stress_types and (turn + place) % 2 == 1:
            modes = [replace(mode, stress=(*mode.stress, "types")) for mode in modes]
        return [mode.options() for mode in modes]
