"""Tests --cpu-prof and --perf-map."""

import json
from pathlib import Path
from typing import Any

from shell import ShellTest

# `mix` has neither a loop nor a call, so it never polls: only the signal can see it run.
PROGRAM = """\
function mix(x) {
  x = (x % 1021) + (x % 1019) + (x % 1013) + (x % 1009) + (x % 997) + (x % 991);
  return (x % 983) + (x % 977) + (x % 971) + (x % 967) + (x % 953) + (x % 947);
}
function work() {
  let sum = 0;
  for (let i = 0; i < 1000; i++) sum ^= mix(i);
  return sum;
}
for (let i = 0; i < ROUNDS; i++) work();
"""


class CpuProfile(ShellTest):
    def profile(self, source: str, *options: str) -> dict[str, Any]:
        self.assert_prints(self.script(source, "--cpu-prof", "a.cpuprofile", *options), "")
        profile: dict[str, Any] = json.loads((self.folder / "a.cpuprofile").read_text())
        nodes = profile["nodes"]
        self.assertEqual(nodes[0]["callFrame"]["functionName"], "(root)")
        children = [child for node in nodes for child in node.get("children", [])]
        self.assertEqual(sorted(children), [node["id"] for node in nodes[1:]])
        for node in nodes:
            self.assertEqual(node["hitCount"], profile["samples"].count(node["id"]))
        self.assertEqual(len(profile["samples"]), len(profile["timeDeltas"]))
        self.assertTrue(all(delta >= 0 for delta in profile["timeDeltas"]))
        self.assertLessEqual(profile["startTime"] + sum(profile["timeDeltas"]), profile["endTime"])
        return profile

    def test_a_leaf_is_found_under_its_callers_in_every_tier(self) -> None:
        tiers = {"--jit=off": "300", "--jit=on": "10000", "--disable=inlining": "10000"}
        for option, rounds in tiers.items():
            with self.subTest(option):
                nodes = self.profile(PROGRAM.replace("ROUNDS", rounds), option)["nodes"]
                node = nodes[0]
                for name in ["", "work", "mix"]:
                    callees = [nodes[child - 1] for child in node["children"]]
                    (node,) = [c for c in callees if c["callFrame"]["functionName"] == name]
                place = [node["callFrame"][key] for key in ["url", "lineNumber", "columnNumber"]]
                self.assertEqual(place, ["a.js", 0, 0])
                self.assertLessEqual({row["line"] for row in node["positionTicks"]}, {1, 2, 3})

    def test_it_survives_collections_deoptimizations_and_deep_stacks(self) -> None:
        source = """
          const deep = (n) => (n === 0 ? [new Function("return " + Math.random())()] : deep(n - 1));
          for (let i = 0; i < 20; i++) /(a+)b/.test("a".repeat(50) + deep(600));
          process.exit();"""
        self.assertTrue(self.profile(source, "--jit=eager", "--stress=gc,deopt")["samples"])

    def test_a_wait_has_samples_all_through_it(self) -> None:
        nodes = self.profile("setTimeout(() => {}, 200)")["nodes"]
        hits = {node["callFrame"]["functionName"]: node["hitCount"] for node in nodes}
        self.assertGreater(hits["(idle)"], 50)

    def test_a_file_that_cannot_be_written(self) -> None:
        self.assert_fails(self.script("", "--cpu-prof", "no/such"), 2, "cannot write no/such")


class PerfMap(ShellTest):
    def test_it_names_compiled_code(self) -> None:
        source = PROGRAM.replace("ROUNDS", "50") + "/x(a|b)*y/.test('xa'.repeat(5000));"
        outcome = self.script(
            source + "print(process.pid)", "--background-compile=off", "--perf-map"
        )
        path = Path(f"/tmp/perf-{int(outcome.stdout)}.map")
        self.addCleanup(path.unlink)
        self.assertRegex(path.read_text(), r"(?m)^[0-9a-f]+ [0-9a-f]+ mix \(a\.js:1\)$")
        self.assertIn(" /x(a|b)*y/\n", path.read_text())
