"""Types at the prompt, through a pseudo-terminal."""

import os
import pty
import select
import signal

from shell import HUNCH, ShellTest


class Repl(ShellTest):
    def start(self, *options: str) -> None:
        settings = {"HOME": str(self.folder), "TERM": "xterm", "NO_COLOR": "1"}
        self.child, self.terminal = pty.fork()
        if self.child == 0:
            os.execve(HUNCH, [HUNCH, *options], settings)
        self.addCleanup(self.stop)
        self.unread = b""
        if not options:
            self.expect("> ")

    def stop(self) -> None:
        if self.child != 0:
            os.kill(self.child, signal.SIGKILL)
            self.wait()

    def wait(self) -> int:
        _, status = os.waitpid(self.child, 0)
        os.close(self.terminal)
        self.child = 0
        return os.waitstatus_to_exitcode(status)

    def expect(self, text: str) -> None:
        wanted = text.replace("\n", "\r\n").encode()
        while wanted not in self.unread:
            self.assertTrue(select.select([self.terminal], [], [], 60)[0], self.unread)
            self.unread += os.read(self.terminal, 4096)
        self.unread = self.unread.split(wanted, 1)[1]

    def type(self, keys: str, *expected: str) -> None:
        os.write(self.terminal, keys.encode())
        for text in expected:
            self.expect(text)

    def test_input_spans_lines_and_may_await(self) -> None:
        self.start()
        self.type("function twice(x) {\n", "... ")
        self.type("return x * 2 }\n", "\nundefined\n> ")
        self.type("const n = await new Promise((r) => setTimeout(r, 1, 21))\n", "\nundefined\n> ")
        self.type("{ größe: twice(n) }\n", "\n{ 'größe': 42 }\n> ")
        self.type("_.größe + await 1\n", "\n43\n> ")
        self.type("Promise.resolve(1)\n", "\nPromise { 1 }\n> ")
        self.type("await Promise.reject(new RangeError('no'))\n", "\nRangeError: no", "\n> ")
        self.type("1 +* 2\n", "SyntaxError", "\n> ")
        self.type("setTimeout(() => process.exit(5), 1)\n")
        self.assertEqual(self.wait(), 5)

    def test_control_c_stops_a_loop_a_wait_and_a_line(self) -> None:
        self.start()
        self.type("let n = 6; print('going'); for (;;);\n", "going\n")
        self.type("\x03", "Interrupted\n> ")
        self.type("print('going'); await new Promise(() => {})\n", "going\n")
        self.type("\x03", "\n> ")
        self.type("[1,\n", "... ")
        self.type("2, 3", "2, 3")
        self.type("\x03", "> ")
        self.type("n * 7\n", "\n42\n> ")

    def test_completion_and_history(self) -> None:
        self.start()
        self.type("const apple = { colour: 'red', core: 1 }\n", "\nundefined\n> ")
        self.type("app\t.c\t\t", "colour", "core")
        self.type("l\t.toUpperC\t()\n", "\n'RED'\n> ")
        self.type("6 * 7\n", "\n42\n> ")
        self.type("\x04")
        self.assertEqual(self.wait(), 0)
        self.start()
        self.type("\x1b[A\n", "\n42\n> ")

    def test_the_time_limit_ends_it(self) -> None:
        self.start("--time-limit", "1ms")
        self.expect("time limit")
        self.assertEqual(self.wait(), 3)
