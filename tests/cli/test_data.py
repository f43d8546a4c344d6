"""Where the data modules differ from Node: very large values, and what Hunch lacks."""

from shell import ShellTest


class LargeValues(ShellTest):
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
