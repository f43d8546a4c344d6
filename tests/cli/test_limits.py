"""The options --memory-limit and --time-limit."""

from shell import ShellTest


class LimitsTest(ShellTest):
    def test_the_memory_limit_cannot_be_caught(self) -> None:
        source = "try { for (let a; ; ) a = [a] } finally { console.log('ran') }"
        outcome = self.hunch("--memory-limit", "2M", "-e", source)
        self.assert_fails(outcome, 3, "The script ran out of memory")
        self.assertEqual(outcome.stdout, "")

    def test_the_time_limit_is_for_the_whole_program(self) -> None:
        for source in [
            "for (;;) try { for (;;); } catch {}",
            "(async () => { for (;;) await 0 })()",
            "setInterval(() => {}, 1)",
            "setTimeout(() => {}, 1e9)",
            "(function again() { setImmediate(again) })()",
            "(function again() { process.nextTick(again) })()",
            "process.on('exit', () => { for (;;); })",
        ]:
            with self.subTest(source):
                outcome = self.hunch("--time-limit", "200ms", "-e", source)
                self.assert_fails(outcome, 3, "The script ran past its time limit")

    def test_a_program_within_its_limits_ends_by_itself(self) -> None:
        source = "setTimeout(console.log, 1, 'done')"
        outcome = self.hunch("--time-limit", "1.5h", "--memory-limit", "1GB", "-e", source)
        self.assert_prints(outcome, "done\n")

    def test_an_amount_must_be_positive_and_have_a_known_unit(self) -> None:
        for option, amounts in {
            "--memory-limit": ["", "M", "0", "-1M", "64X", "nan"],
            "--time-limit": ["2", "0s", "2 s", "soon"],
        }.items():
            for amount in amounts:
                with self.subTest(option=option, amount=amount):
                    self.assert_fails(self.hunch(option, amount, "-e", "0"), 2, option)

    def test_appending_takes_little_more_memory_than_the_text(self) -> None:
        source = "let text = ''; for (let i = 0; i < 1e6; i++) text += 'ab'; text.length"
        self.assert_prints(self.hunch("--memory-limit", "16M", "-p", source), "2000000\n")

    def test_a_cleared_timer_takes_no_memory(self) -> None:
        source = "for (let i = 0; i < 2e5; i++) clearTimeout(setTimeout(print, 1e3).refresh())"
        self.assert_prints(self.hunch("--memory-limit", "8M", "-e", source), "")

    def test_a_module_that_is_dropped_from_the_cache_is_freed(self) -> None:
        self.write({"a.js": "exports.table = new Array(100000).fill(1)"})
        source = """for (let i = 0; i < 60; i++) {
              require('./a'); delete require.cache[require.resolve('./a')]; module.children.pop();
            }"""
        self.assert_prints(self.hunch("--memory-limit", "16M", "-e", source), "")

    def test_a_file_that_cannot_fit_is_not_read(self) -> None:
        with open(self.folder / "large.json", "w") as file:
            file.truncate(1 << 29)
        source = "require('./large.json')"
        self.assert_fails(self.hunch("--memory-limit", "16M", "-e", source), 3, "out of memory")
