"""--cache, and the other ways in which a program gets saved bytecode."""

import os
import subprocess
from pathlib import Path

from shell import HUNCH, ShellTest

FILES = {
    "main.mjs": "import { twice } from './twice.cjs'; print(twice(21), import.meta.main);",
    "twice.cjs": "exports.twice = (n) => n * 2; exports.late = () => `${exports.twice}`;",
}


class Cache(ShellTest):
    def images(self) -> dict[Path, int]:
        return {path: path.stat().st_ino for path in (self.folder / "c/d").iterdir()}

    def run_main(self, expected: str = "42 true\n") -> None:
        self.assert_prints(self.hunch("--cache", "c/d", "main.mjs"), expected)

    def test_images_are_written_once_and_replaced_when_their_file_changes(self) -> None:
        self.write(FILES)
        self.run_main()
        first = self.images()
        self.assertEqual(len(first), 2)
        self.run_main()
        self.assertEqual(self.images(), first)
        self.write({"twice.cjs": FILES["twice.cjs"].replace("* 2", "* 3")})
        self.run_main("63 true\n")
        self.assertEqual(self.images().keys(), first.keys())
        self.assertEqual(len(self.images().items() - first.items()), 1)

    def test_a_function_that_the_image_lacks_is_compiled_from_the_text(self) -> None:
        self.write(FILES)
        self.run_main()
        outcome = self.hunch("--cache", "c/d", "-p", "require('./twice.cjs').late()")
        self.assert_prints(outcome, "(n) => n * 2\n")

    def test_a_spoilt_or_untrusted_image_is_made_anew(self) -> None:
        self.write(FILES)
        self.run_main()
        good = {path: path.read_bytes() for path in self.images()}
        for spoil in [
            lambda path: path.write_bytes(b""),
            lambda path: path.write_bytes(good[path][:-1]),
            lambda path: path.write_bytes(good[path][:60] + b"?" + good[path][61:]),
            lambda path: path.write_bytes(next(good[other] for other in good if other != path)),
            lambda path: path.chmod(0o666),
        ]:
            for path in good:
                spoil(path)
            before = self.images()
            self.run_main()
            self.assertEqual({path: path.read_bytes() for path in self.images()}, good)
            self.assertEqual([path.stat().st_mode & 0o777 for path in before], [0o600] * 2)

    def test_processes_share_a_folder(self) -> None:
        self.write(FILES)
        command = [HUNCH, "--cache", "c/d", "main.mjs"]
        runs = [subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) for _ in "abcd"]
        self.assertEqual([run.communicate()[0] for run in runs], [b"42 true\n"] * 4)
        self.assertEqual(len(self.images()), 2)

    def test_a_script_is_saved_however_the_program_ends(self) -> None:
        source = "process.chdir('/'); process.exit(4)"
        self.assertEqual(self.script(source, "--cache", "c/d").returncode, 4)
        self.assertEqual(len(self.images()), 1)
        for _ in range(2):
            outcome = self.script("\nnull.x", "--cache", "c/d")
            self.assert_fails(outcome, 1, "a.js:2:6\nnull.x\n")

    def test_a_folder_that_cannot_be_used_is_reported(self) -> None:
        self.write({"file": "kept"})
        self.assert_fails(self.hunch("--cache", "file", "-e", ""), 2, "cannot use file as a cache")
        outcome = self.script(
            "Function('return import(`node:fs`)')().then(fs => fs.rmdirSync('c'))", "--cache", "c"
        )
        self.assert_fails(outcome, 0, "cannot write to the cache")

    def test_a_program_turns_the_cache_on(self) -> None:
        self.write(FILES)
        source = """
            const { enableCompileCache, getCompileCacheDir } = require('module');
            const enable = (folder) => enableCompileCache(folder).status;
            print(getCompileCacheDir(), enable(), enable('e'));
            require('./twice.cjs')"""
        environment = os.environ | {"NODE_COMPILE_CACHE": "c/d"}
        self.assert_prints(self.hunch("-e", source, env=environment), "undefined 1 2\n")
        self.assertEqual(len(self.images()), 1)
