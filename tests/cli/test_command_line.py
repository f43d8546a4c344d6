"""Tests the hunch command as a user meets it."""

import os
import resource
import subprocess
import unittest
from collections.abc import Callable

from shell import ShellTest


class Running(ShellTest):
    def test_code_on_the_command_line(self) -> None:
        self.assert_prints(self.hunch("-e", "console.log(1, 'a'); print(2)"), "1 a\n2\n")
        self.assert_prints(self.hunch("-p", "-1 + 3"), "2\n")
        self.assert_prints(self.hunch("-e", ""), "")

    def test_standard_input(self) -> None:
        self.assert_prints(self.hunch("-", input="print(6 * 7)"), "42\n")

    def test_what_follows_the_file_belongs_to_the_script(self) -> None:
        (self.folder / "a.js").write_text("print(process.argv.slice(2).join('|'))")
        self.assert_prints(self.hunch("a.js", "--help", "[1,2]", "", "-e"), "--help|[1,2]||-e\n")

    def test_included_scripts_run_first_and_in_order(self) -> None:
        (self.folder / "one.js").write_text("let log = 'one';")
        (self.folder / "two.js").write_text("log += ' two';")
        self.assert_prints(self.script("print(log)", "-I", "one.js", "-I", "two.js"), "one two\n")

    def test_byte_order_mark_shebang_and_line_ends(self) -> None:
        source = "\ufeff#!/usr/bin/env hunch\r\nconst größe = '日本';\r\nprint(größe);\r\n"
        self.assert_prints(self.script(source), "日本\n")
        self.assert_fails(self.script(source + "null.x;\r\n"), 1, "a.js:4:", "\nnull.x;\n")

    def test_the_two_streams_keep_their_order(self) -> None:
        source = "print(1); console.error(2); print(3)"
        self.assertEqual(self.hunch("-e", source, stderr=subprocess.STDOUT).stdout, "1\n2\n3\n")

    def test_help_and_version(self) -> None:
        self.assertIn("--jit", self.hunch("--help").stdout)
        self.assertRegex(self.hunch("--version").stdout, r"^hunch \d+\.\d+\.\d+\n$")

    def test_printing_bytecode(self) -> None:
        source = "function f(a) { return a * a; } function g(a) { return a - a; } f(1); g(1);"
        both = self.script(source, "--print-bytecode").stdout
        one = self.script(source, "--print-bytecode=f").stdout
        self.assertEqual([op in both for op in ("Mul", "Sub")], [True, True])
        self.assertEqual([op in one for op in ("Mul", "Sub")], [True, False])

    def address_space_of(self, size: int) -> Callable[[], None]:
        if os.environ.get("HUNCH_SANITIZE") == "ON":
            self.skipTest("AddressSanitizer needs terabytes of address space")
        return lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))

    def test_limited_address_space(self) -> None:
        limit = self.address_space_of(1 << 30)
        self.assert_prints(self.hunch("-p", "[1, 2].length", preexec_fn=limit), "2\n")
        hog = "for (const all = []; ; ) all.push('x'.repeat(1e7).toUpperCase());"
        self.assert_fails(self.hunch("-e", hog, preexec_fn=limit), 3, "out of memory")

    def test_a_long_string_that_finds_no_gap_in_the_heap_stops_the_script(self) -> None:
        limit = self.address_space_of(600 << 20)
        scatter = """
            const all = [];
            for (let i = 0; i < 160; i++) all.push(new Array(1 << 17).fill(0));
            for (let i = 0; i < 160; i++) if (i % 16 != 15) all[i] = null;
            const piece = 'x'.repeat(1 << 20);
            let text = '';
            for (let i = 0; i < 100; i++) text = piece + text;"""
        uses = ["text.indexOf('y')", "text.charCodeAt(5)", "new Set([text])", "Error(text).stack"]
        for use in uses:
            with self.subTest(use):
                outcome = self.hunch("-e", f"{scatter} for (;;) {use};", preexec_fn=limit)
                self.assert_fails(outcome, 3, "out of memory")

    def test_a_table_of_keys_that_finds_no_gap_in_the_heap_stops_the_script(self) -> None:
        limit = self.address_space_of(600 << 20)
        source = """
            const all = [], table = {};
            for (let i = 0; i < 160; i++) all.push(new Array((1 << 17) - 16));
            for (let i = 0; i < 160; i++) if (i % 4 != 3) all[i] = null;
            for (let i = 0; i < 11; i++) all.push(new Array(1 << 19));
            console.log('scattered');
            for (let i = 0; i < 300000; i++) table['k' + i] = i;"""
        outcome = self.hunch("-e", source, preexec_fn=limit)
        self.assertEqual((outcome.returncode, outcome.stdout), (3, "scattered\n"))

    def test_a_stack_repeats_only_the_start_of_a_very_long_name(self) -> None:
        source = """
            Error.stackTraceLimit = 1000;
            const name = 'f'.repeat(2e5);
            const dive = eval(`(function ${name}(n, f) { return n ? [f(n - 1, f)][0] : Error() })`);
            dive(1000, dive).stack.length < 2e6"""
        self.assert_prints(self.hunch("--memory-limit", "16M", "-p", source), "true\n")


class WrongUsage(ShellTest):
    def test_is_named(self) -> None:
        for arguments, named in [
            (["--frobnicate"], "--frobnicate"),
            (["--jit=maybe", "-e", "1"], "maybe"),
            (["--stress=gc,nerves", "-e", "1"], "nerves"),
            (["-e"], "--eval"),
            (["-e", "1", "-p", "2"], "only one"),
            (["missing.js"], "missing.js"),
            (["-I", "missing.js", "-e", "1"], "missing.js"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(self.hunch(*arguments), 2, named)

    def test_output_that_cannot_be_written(self) -> None:
        with open("/dev/full", "w") as full:
            self.assert_fails(self.hunch("-p", "1", stdout=full), 1, "cannot write")


class Errors(ShellTest):
    def test_syntax_error(self) -> None:
        outcome = self.script("print('never');\nlet a = 1 +* 2;\n")
        self.assert_fails(outcome, 1, "a.js:2:12\nlet a = 1 +* 2;\n           ^\nSyntaxError: ")
        self.assertEqual(outcome.stdout, "")

    def test_uncaught_exception(self) -> None:
        outcome = self.script("print('kept');\nfunction f(user) {\n\tuser.save();\n}\nf({});\n")
        self.assert_fails(
            outcome, 1, "\tuser.save();\n\t", "TypeError: user.save is not a function"
        )
        self.assertRegex(outcome.stderr, r"at f \(a.js:3:\d+\)\n    at a.js:5:\d+\n")
        self.assertEqual(outcome.stdout, "kept\n")

    def test_thrown_value_that_is_no_error(self) -> None:
        self.assert_fails(self.script("\nthrow 'oops';"), 1, "a.js:2:1\n", "Uncaught oops")
        self.assert_fails(self.script("throw Object.create(null);"), 1, "Uncaught Object")

    def test_finally_does_not_hide_the_place(self) -> None:
        source = "try {\n  throw new Error('x');\n} finally {\n  print(1);\n}"
        self.assertTrue(self.script(source).stderr.startswith("a.js:2:"))

    def test_a_long_line_is_cut(self) -> None:
        outcome = self.script("0;" * 5000 + "missing;" + "0;" * 5000)
        self.assert_fails(outcome, 1, "a.js:1:10001", "ReferenceError: missing is not defined")
        self.assertLess(len(outcome.stderr), 1000)

    def test_recursion(self) -> None:
        source = """
            function depth(n) { return n === 0 ? 0 : 1 + depth(n - 1); }
            print(depth(10000));
            const runaways = [
              function plain() { plain(); },
              function viaBuiltin() { [0].forEach(viaBuiltin); },
              function viaConversion() { `${{ toString: viaConversion }}`; },
            ];
            for (const runaway of runaways) {
              try { runaway(); } catch (error) { print(error.name); }
            }"""
        for mode in ("off", "on", "eager"):
            with self.subTest(mode):
                expected = "10000\n" + "RangeError\n" * 3
                self.assert_prints(self.script(source, f"--jit={mode}"), expected)

    def test_deep_nesting(self) -> None:
        for opening, closing in ["()", "[]", "{}", ("()=>", ""), ("!", ""), ("`${", "}`")]:
            with self.subTest(opening):
                source = opening * 1_000_000 + "0" + closing * 1_000_000
                self.assert_fails(self.script(source), 1, "RangeError")


if __name__ == "__main__":
    unittest.main()
