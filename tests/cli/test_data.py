"""Where the data modules differ from Node: very large values, and what Hunch lacks."""

import os
from pathlib import Path

from shell import ShellTest


class Limits(ShellTest):
    def test_comparing_takes_next_to_no_memory(self) -> None:
        for make in ["Buffer.alloc(5e6)", "new Array(5e5).fill(1)", "new Float64Array(5e5)"]:
            with self.subTest(make):
                source = f"require('util').isDeepStrictEqual({make}, {make})"
                self.assert_prints(self.hunch("--memory-limit", "24M", "-p", source), "true\n")

    def test_a_long_list_is_cut_short_when_shown_and_cloned_whole(self) -> None:
        source = """
            let list = null, count = 0;
            for (let i = 0; i < 20000; i++) list = { next: list };
            for (let item = structuredClone(list); item; item = item.next) count++;
            print(count, require('util').inspect(list, { depth: null }).includes('interrupted'))"""
        self.assert_prints(self.hunch("--memory-limit", "256M", "-e", source), "20000 true\n")

    def test_the_timeout_of_a_script_does_not_lift_the_time_limit(self) -> None:
        run = "require('vm').runInThisContext('for (;;);', { timeout: 60000 })"
        outcome = self.hunch("--time-limit", "200ms", "-e", f"for (;;) try {{ {run} }} catch {{}}")
        self.assert_fails(outcome, 3, "The script ran past its time limit")

    def test_contexts_that_are_dropped_are_freed(self) -> None:
        source = """
            const script = new (require('vm').Script)('var big = new Array(2e4).fill(0)');
            for (let i = 0; i < 300; i++) script.runInNewContext({})"""
        self.assert_prints(self.hunch("--memory-limit", "24M", "-e", source), "")


class Processors(ShellTest):
    def test_text_is_converted_alike_with_narrower_vectors(self) -> None:
        program = Path(__file__).resolve().parent / "programs/long-transcoding.js"
        for hidden in ["-AVX512BW", "-AVX512BW,-AVX2"]:
            with self.subTest(hidden):
                environment = os.environ | {"GLIBC_TUNABLES": f"glibc.cpu.hwcaps={hidden}"}
                outcome = self.hunch(str(program), env=environment)
                self.assert_prints(outcome, program.with_suffix(".out").read_text())


class Refusals(ShellTest):
    def test_what_cannot_be_obeyed_throws_before_anything_runs(self) -> None:
        for call in [
            "require('vm').runInThisContext('print(1)', { breakOnSigint: true })",
            "require('vm').runInThisContext('print(1)', { lineOffset: -1 })",
            "require('vm').createContext({}, { microtaskMode: 'afterEvaluate' })",
            "require('zlib').brotliCompressSync('')",
            "require('crypto').createSecretKey('-----BEGIN PUBLIC KEY-----')",
        ]:
            with self.subTest(call):
                outcome = self.hunch("-e", f"try {{ {call} }} catch (e) {{ print(e.code) }}")
                self.assert_prints(outcome, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM\n")
