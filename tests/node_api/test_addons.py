"""Addons in the hunch command. $ADDON names the build of addon.cpp."""

import os
import shutil

from shell import Outcome, ShellTest


class AddonTest(ShellTest):
    def program(self, source: str, *options: str) -> Outcome:
        shutil.copy(os.environ["ADDON"], self.folder / "ädd on.node")
        self.write({"main.cjs": "const addon = require('./ädd on');\n" + source})
        return self.hunch(*options, "main.cjs")

    def test_loads_once_and_knows_its_file(self) -> None:
        source = """
            const again = { exports: {} };
            const { RTLD_NOW } = require('os').constants.dlopen;
            process.dlopen(again, require.resolve('./ädd on'), RTLD_NOW);
            console.log(require('./ädd on.node') === addon, again.exports.url === addon.url);
            console.log(addon.url.split('/').pop());"""
        self.assert_prints(self.program(source), "true true\n%C3%A4dd%20on.node\n")

    def test_refuses_what_is_no_addon(self) -> None:
        self.write({"text.node": "not a library" * 10})
        source = """
            for (const file of ['./text.node', './absent.node', 'libm.so.6', '']) {
              try { process.dlopen({ exports: {} }, file) } catch ({ code }) { console.log(code) }
            }"""
        self.assert_prints(self.program(source), "ERR_DLOPEN_FAILED\n" * 4)

    def test_works_on_other_threads(self) -> None:
        source = """
            const storage = new (require('async_hooks').AsyncLocalStorage)();
            const seen = [];
            addon.setGate(0);
            for (let i = 2; i < 8; i++) {
              const note = (status, n) => seen.push(`${storage.getStore()}:${status}:${n}`);
              storage.run(i, () => addon.square(i, note, Number(i >= 6)));
            }
            setTimeout(() => addon.setGate(1), 5);
            process.on('exit', () => console.log(seen.sort().join(' ')));"""
        self.assert_prints(self.program(source), "2:0:4 3:0:9 4:0:16 5:0:25 6:11:6 7:11:7\n")

    def test_threads_call_scripts_with_jobs_between(self) -> None:
        source = """
            let sum = 0, calls = 0, jobs = 0;
            addon.produce((item) => {
              if (calls++ !== jobs) throw new Error('a job was passed over');
              sum += item;
              queueMicrotask(() => jobs++);
            }, 3, 200, () => console.log(sum));"""
        self.assert_prints(self.program(source), "60300\n")

    def test_aborting_frees_waiting_threads(self) -> None:
        source = """
            let calls = 0;
            addon.produce(() => ++calls === 10 ? 1 : null, 3, 1e9, () => console.log(calls));"""
        self.assert_prints(self.program(source), "10\n")

    def test_busy_threads_neither_starve_timers_nor_keep_the_program(self) -> None:
        source = """
            let calls = 0;
            addon.produce(() => void calls++, 2, -1, () => {});
            const timer = setInterval(() => calls > 20 && clearInterval(timer), 1);"""
        self.assert_prints(self.program(source), "")

    def test_runs_the_addons_own_handles(self) -> None:
        source = """
            addon.later(20, () => {
              Promise.resolve().then(() => console.log('job'));
              process.nextTick(() => console.log('tick'));
              setImmediate(() => addon.later(1, () => console.log('again')));
            });"""
        self.assert_prints(self.program(source), "tick\njob\nreturned to C\nagain\nreturned to C\n")

    def test_exceptions_of_callbacks_are_uncaught(self) -> None:
        starts = [
            "addon.square(1, fail, 0)",
            "addon.produce(fail, 1, 1, () => {})",
            "addon.later(1, fail)",
            "addon.failLater(new Error('oops'))",
        ]
        fail = "function fail() { throw new Error('oops') }\n"
        listen = "process.on('uncaughtException', (error) => console.log(error.message));\n"
        for start in starts:
            with self.subTest(start):
                self.assert_fails(self.program(fail + start), 1, "Error: oops")
                self.assert_prints(self.program(fail + listen + start), "oops\n")

    def test_buffers(self) -> None:
        source = """
            console.log(addon.copyBuffer(new Uint16Array([1, 2, 3]).subarray(1)));
            let freed = 0;
            for (let i = 0; i < 50; i++) addon.lend(() => freed++);
            console.log(String(addon.lend(() => {})));
            const report = () => console.log(freed > 40);
            setImmediate(() => { hunchInternals.gc(); setImmediate(report) });"""
        printed = "<Buffer 02 00 03 00>\nlent\ntrue\n"
        self.assert_prints(self.program(source, "--expose-internals"), printed)

    def test_cleans_up_at_the_end_in_order(self) -> None:
        source = "addon.addHooks(); process.on('exit', () => console.log('exit'));"
        printed = "exit\nlast hook\nfirst hook\nasynchronous hook\ninstance data\n"
        self.assert_prints(self.program(source), printed)
        self.assert_prints(self.program(source + "process.exit()"), "exit\n")

    def test_time_limit_ends_the_wait_for_an_addon(self) -> None:
        outcome = self.program("addon.later(1e6, () => {})", "--time-limit=200ms")
        self.assertIn("time limit", outcome.stderr)
