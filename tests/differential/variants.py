"""Builds a shell in which some files are compiled differently, with the commands of a real build.

The sources and the build, which must be up to date, stay as they are.
"""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Build:
    def __init__(self, folder):
        self.folder = folder
        listing = ["ninja", "-C", folder, "-t", "commands", "hunch_shell"]
        self.commands = subprocess.check_output(listing, text=True).splitlines()

    def run(self, command):
        subprocess.run(command, shell=True, check=True, cwd=self.folder)

    def compile(self, source, output, replacement=None, flags=""):
        """Compiles a source, or another file in its place."""
        command = next(line for line in self.commands if line.endswith(f" -c {source}"))
        compiler = command.partition(" -MD ")[0]
        self.run(f"{compiler} -w {flags} -o {output} -c {replacement or source}")
        return output

    def link(self, objects, output, flags=""):
        # The linker keeps the first definition that it meets.
        ahead = f"{flags} -Wl,--allow-multiple-definition {' '.join(map(str, objects))}"
        self.run(self.commands[-1].replace(" -o hunch ", f" -o {output} {ahead} "))
        return output
