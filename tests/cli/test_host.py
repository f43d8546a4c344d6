"""Tests what the shell adds to the language. Each of programs/ prints what it does in Node."""

import os
import pty
import subprocess
from pathlib import Path

from shell import HUNCH, ShellTest


class Programs(ShellTest):
    def test_each_prints_its_output(self) -> None:
        for program in sorted(Path(__file__).resolve().parent.glob("programs/*.js")):
            with self.subTest(program.name):
                expected = program.with_suffix(".out").read_text()
                self.assert_prints(self.hunch(str(program)), expected)


class Ending(ShellTest):
    def test_an_unhandled_rejection_ends_the_program(self) -> None:
        source = "setTimeout(print, 1, 'late'); Promise.reject(new RangeError('lost'))"
        outcome = self.hunch("-e", source)
        self.assert_fails(outcome, 1, "RangeError: lost")
        self.assertEqual(outcome.stdout, "")

    def test_a_rejection_may_be_handled_by_a_later_job(self) -> None:
        source = "const p = Promise.reject(1); Promise.reject(2).catch(() => p.catch(print))"
        self.assert_prints(self.hunch("-e", source), "1\n")

    def test_listeners_can_take_failures(self) -> None:
        source = """
            process.on('uncaughtException', (error) => print('thrown', error));
            process.on('unhandledRejection', (reason) => print('rejected', reason));
            setTimeout(() => { Promise.reject(3); throw 2; });
            throw 1;"""
        self.assert_prints(self.hunch("-e", source), "thrown 1\nthrown 2\nrejected 3\n")

    def test_a_late_handler_is_announced(self) -> None:
        source = """const late = Promise.reject(1);
            process.on('unhandledRejection', () => setTimeout(() => late.catch(print)));
            process.on('rejectionHandled', (promise) => print(promise === late));"""
        self.assert_prints(self.hunch("-e", source), "1\ntrue\n")

    def test_exit_codes(self) -> None:
        for source, code in [
            ("process.exitCode = 4", 4),
            ("try { process.exit(5) } finally { process.exitCode = 6 }", 5),
            ("process.on('exit', () => { process.exitCode = 7 })", 7),
            ("setTimeout(() => null.x)", 1),
            ("await new Promise(() => {})", 13),
        ]:
            with self.subTest(source):
                outcome = self.hunch("-e", f"print('kept'); {source}")
                self.assertEqual((outcome.returncode, outcome.stdout), (code, "kept\n"))

    def test_a_closed_pipe_ends_it_quietly(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        outcome = self.hunch("-e", "for (;;) console.log(1)", stdout=writer, restore_signals=False)
        os.close(writer)
        self.assertEqual(outcome.stderr, "")


class Surroundings(ShellTest):
    def test_standard_input(self) -> None:
        text = "größe\n" * 20000
        for source in [
            "print(require('fs').readFileSync(0, 'utf8').length)",
            """let n = 0; process.stdin.setEncoding('utf8');
               process.stdin.on('data', (part) => n += part.length).on('end', () => print(n))""",
            """const parts = []; process.stdin.addListener('data', (part) => parts.push(part));
               process.stdin.addListener('end', () => print(`${Buffer.concat(parts)}`.length))""",
            """const parts = await Array.fromAsync(process.stdin);
               print(Buffer.concat(parts).toString().length)""",
        ]:
            with self.subTest(source):
                self.assert_prints(self.hunch("-e", source, input=text), f"{len(text)}\n")

    def test_process(self) -> None:
        self.write({"a.js": "print(process.argv[1], process.cwd(), process.env.WORD)"})
        outcome = self.hunch("a.js", env=os.environ | {"WORD": "a=b"})
        self.assert_prints(outcome, f"{self.folder}/a.js {self.folder} a=b\n")

    def test_colours_only_on_a_terminal(self) -> None:
        command = [HUNCH, "-e", "console.log(1, 'a'); console.log(['b'])"]
        reader, terminal = pty.openpty()
        subprocess.run(command, stdout=terminal, env={"TERM": "xterm"}, timeout=120)
        os.close(terminal)
        with os.fdopen(reader, "rb") as screen:
            lines = screen.readline() + screen.readline()
        self.assertEqual(lines, b"\x1b[33m1\x1b[39m a\r\n[ \x1b[32m'b'\x1b[39m ]\r\n")

    def test_a_script_can_replace_the_globals(self) -> None:
        source = "var process = 1; function Buffer() {} let atob = 2; print(process, Buffer, atob)"
        self.assert_prints(self.script(source), "1 function Buffer() {} 2\n")
        self.assert_prints(self.script("print(typeof require)"), "undefined\n")
