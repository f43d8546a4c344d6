"""Tests that the command loses no data, whatever state its surroundings are in."""

import os
import pty
import resource
import select
import signal
import stat
import subprocess
import termios
import time
from typing import Any

from shell import HUNCH, ShellTest


class SystemTest(ShellTest):
    def start(self, source: str, **options: Any) -> "subprocess.Popen[bytes]":
        options.setdefault("stdout", subprocess.PIPE)
        child = self.enterContext(
            subprocess.Popen([HUNCH, "-e", source], cwd=self.folder, bufsize=0, **options)
        )
        self.addCleanup(child.kill)
        return child


class Output(SystemTest):
    def test_a_line_arrives_while_the_program_is_busy(self) -> None:
        child = self.start("console.log('a'); process.stdout.write('b\\n'); for (;;);")
        self.assertTrue(select.select([child.stdout], [], [], 60)[0])
        self.assertEqual(child.stdout.readline() + child.stdout.readline(), b"a\nb\n")

    def test_a_full_pipe_that_does_not_block(self) -> None:
        for write in ["print(line)", "process.stdout.write(line + '\\n')", "save(1, line + '\\n')"]:
            with self.subTest(write):
                reader, writer = os.pipe()
                os.set_blocking(writer, False)
                source = "const line = 'x'.repeat(99999), save = require('fs').writeSync;"
                self.start(f"{source} for (let i = 0; i < 5; i++) {write}", stdout=writer)
                while select.select([], [writer], [], 0)[1]:
                    time.sleep(0.005)
                os.close(writer)
                with open(reader, "rb") as pipe:
                    self.assertEqual(len(pipe.read()), 500000)

    def test_a_closed_descriptor_is_not_given_to_a_file(self) -> None:
        source = "print(require('fs').openSync('a', 'w') > 2); console.error(2)"
        for number in range(3):
            with self.subTest(number):
                outcome = self.hunch("-e", source, preexec_fn=lambda: os.close(number))
                self.assertEqual(outcome.stdout, "" if number == 1 else "true\n")
                self.assertEqual((self.folder / "a").read_text(), "")

    def test_a_failed_write_is_an_error(self) -> None:
        source = """process.stdout.on('error', (error) => console.error('event', error.code));
            process.stdout.write('a', (error) => console.error('callback', error.code))"""
        reader, writer = os.pipe()
        os.close(reader)
        with open("/dev/full", "w") as full, open(writer, "w") as closed:
            for output, code in [(full, "ENOSPC"), (closed, "EPIPE")]:
                outcome = self.hunch("-e", source, stdout=output)
                self.assertEqual(outcome.stderr, f"callback {code}\nevent {code}\n")
            self.assert_fails(
                self.hunch("-e", "process.stdout.write('a')", stdout=full), 1, "ENOSPC"
            )

    def test_lost_output_is_never_a_success(self) -> None:
        with open("/dev/full", "w") as full:
            outcome = self.hunch("-e", "process.stdout.write('a'); process.exit(0)", stdout=full)
        self.assert_fails(outcome, 1, "cannot write")

    def test_a_stream_into_a_closed_pipe_ends_quietly(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "w") as closed:
            outcome = self.hunch(
                "-e", "process.stdin.pipe(process.stdout)", stdout=closed, input="a"
            )
        self.assertEqual((outcome.returncode, outcome.stderr), (-signal.SIGPIPE, ""))

    def test_a_limit_on_the_size_of_files_is_an_error(self) -> None:
        source = "require('fs').writeFileSync('a', 'x'.repeat(9999))"
        outcome = self.hunch(
            "-e", source, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
        )
        self.assert_fails(outcome, 1, "EFBIG")

    def test_the_result_is_printed_if_a_timer_exits(self) -> None:
        self.assert_prints(self.hunch("-p", "setTimeout(process.exit), 1"), "1\n")


class Input(SystemTest):
    def test_timers_run_while_it_waits_and_characters_stay_whole(self) -> None:
        source = """let text = ''; process.stdin.setEncoding('utf16le');
            process.stdin.once('readable', () => setTimeout(print, 1, 'timer'));
            process.stdin.on('readable', () => { text += process.stdin.read() ?? '' });
            process.stdin.on('end', () => print(text))"""
        child = self.start(source, stdin=subprocess.PIPE)
        child.stdin.write(b"a\0b")
        self.assertEqual(child.stdout.readline(), b"timer\n")
        self.assertEqual(child.communicate(b"\0c\0", timeout=60)[0], b"abc\n")

    def test_a_program_ends_once_it_has_paused_its_input(self) -> None:
        child = self.start(
            "process.stdin.on('data', () => process.stdin.pause())", stdin=subprocess.PIPE
        )
        child.stdin.write(b"a")
        self.assertEqual(child.wait(60), 0)

    def test_an_empty_pipe_that_does_not_block(self) -> None:
        reader, writer = os.pipe()
        os.set_blocking(reader, False)
        child = self.start("print(1); print(require('fs').readFileSync(0))", stdin=reader)
        os.close(reader)
        child.stdout.readline()
        time.sleep(0.05)
        with open(writer, "w") as pipe:
            pipe.write("late")
        self.assertEqual(child.stdout.read(), b"late\n")

    def test_a_question_on_a_terminal_which_is_then_restored(self) -> None:
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        before = termios.tcgetattr(terminal)
        source = """const { stdin: input, stdout: output } = process;
            require('readline').createInterface({ input, output }).question('Name? ', (name) => {
              console.error(name, input.isRaw);
              process.exit();
            })"""
        child = self.start(source, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE)
        screen = b""
        while b"Name? " not in screen and select.select([keyboard], [], [], 60)[0]:
            screen += os.read(keyboard, 100)
        os.write(keyboard, b"Aa\x1b[Dd\r")
        self.assertRegex(child.communicate(timeout=60)[1], rb"^Ada .*true")
        self.assertEqual(termios.tcgetattr(terminal), before)

    def test_a_signal_does_not_leave_the_terminal_raw(self) -> None:
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        before = termios.tcgetattr(terminal)
        child = self.start("process.stdin.setRawMode(true); print(); for (;;);", stdin=terminal)
        child.stdout.readline()
        self.assertNotEqual(termios.tcgetattr(terminal), before)
        child.terminate()
        self.assertEqual((child.wait(60), termios.tcgetattr(terminal)), (-signal.SIGTERM, before))


class Surroundings(SystemTest):
    def test_a_signal_is_caught_for_as_long_as_it_has_a_listener(self) -> None:
        child = self.start("process.once('SIGTERM', print); print(); setTimeout(() => {}, 1e8)")
        child.stdout.readline()
        child.terminate()
        self.assertEqual(child.stdout.readline(), b"SIGTERM 15\n")
        child.terminate()
        self.assertEqual(child.wait(60), -signal.SIGTERM)

    def test_a_deleted_working_directory(self) -> None:
        source = """const fs = require('fs'), path = require('path');
            fs.mkdirSync('gone'); process.chdir('gone'); fs.rmdirSync('../gone');
            for (const ask of [process.cwd, path.resolve])
              try { ask() } catch (e) { print(e.code) }"""
        self.assert_prints(self.hunch("-e", source), "ENOENT\nENOENT\n")

    def test_a_folder_that_cannot_be_removed_by_its_name_is_not_emptied(self) -> None:
        self.write({"kept/inner/a": ""})
        (self.folder / "link").symlink_to("kept")
        source = """for (const path of ['link/', 'kept/.', 'kept/inner/..']) {
              try { require('fs').rmSync(path, { recursive: true }) } catch (e) { print(e.code) }
            }"""
        self.assert_prints(self.hunch("-e", source), "ENOTDIR\nEINVAL\nEINVAL\n")
        self.assertTrue((self.folder / "kept/inner/a").exists())

    def test_the_time_limit_holds_while_a_child_is_awaited(self) -> None:
        source = "require('child_process').execSync('cat', { stdio: [0, 'ignore', 'ignore'] })"
        reader, writer = os.pipe()
        with open(reader) as pipe, open(writer, "w"):
            self.assert_fails(
                self.hunch("--time-limit", "300ms", "-e", source, stdin=pipe, input=None), 3
            )

    def test_what_hunch_lacks_loads_and_says_so(self) -> None:
        source = "import { Agent } from 'node:http'; class Own extends Agent {} print(1); new Own()"
        outcome = self.hunch("-e", source)
        self.assert_fails(outcome, 1, "http.Agent: Hunch has no network")
        self.assertEqual(outcome.stdout, "1\n")

    def test_a_failure_in_the_library_is_reported_at_the_line_that_called_it(self) -> None:
        outcome = self.hunch("-e", "require('fs').readFileSync('none')")
        self.assertRegex(outcome.stderr, r"^<command line>:1:15\nrequire.*\n +\^\nError: ENOENT")

    def test_every_module_can_be_imported(self) -> None:
        source = """for (const name of require('module').builtinModules) {
              import(`node:${name}`).then((all) => all.default === require(name) || print(name))
            }"""
        self.assert_prints(self.hunch("-e", source), "")


class Results(SystemTest):
    def test_a_forgotten_operand_does_not_cost_the_script(self) -> None:
        self.write({"tool": "print('ran')", "input": ""})
        for options in (["--cpu-prof"], ["--iongraph"], ["explain", "--json"], ["bench", "--json"]):
            with self.subTest(options):
                self.assert_fails(self.hunch(*options, "tool", "input"), 2, f"{options[-1]}=tool")
                self.assertEqual((self.folder / "tool").read_text(), "print('ran')")
        self.assert_prints(self.hunch("--cpu-prof=tool", "input"), "")
        self.assert_prints(self.hunch("--cpu-prof", "tool", "input"), "")

    def test_they_replace_a_file_only_once_they_are_whole(self) -> None:
        self.write({"real": '{"old": 1}'})
        real = self.folder / "real"
        real.chmod(0o600)
        (self.folder / "link").symlink_to("real")
        self.hunch("--cpu-prof", "link", "-e", "process.kill(process.pid, 'SIGKILL')")
        self.assertEqual(real.read_text(), '{"old": 1}')
        self.assert_prints(self.hunch("--cpu-prof", "link", "-e", "process.chdir('/')"), "")
        self.assertIn('"samples"', real.read_text())
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o600)
        self.assertEqual(sorted(os.listdir(self.folder)), ["link", "real"])

    def test_a_failed_benchmark_leaves_the_earlier_results(self) -> None:
        source = "import { bench } from 'hunch:bench'; bench('a', () => { throw 1 })"
        self.write({"a.js": source, "old.json": '[{"benchmark": "a"}]'})
        outcome = self.hunch("bench", "--forks", "0", "--json", "old.json", "a.js")
        self.assert_fails(outcome, 1, "old.json is left as it was")
        self.assertEqual((self.folder / "old.json").read_text(), '[{"benchmark": "a"}]')
