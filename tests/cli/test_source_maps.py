"""Tests that reports, profiles and stack traces follow source maps."""

import base64
import json
from typing import Any
from urllib.parse import quote

from shell import ShellTest

ORIGINAL = """// Ranks.
export function rankOf(names: string[], wanted: string): number {
  return names.findIndex((name) => name === wanted);
}
"""
BUILT = """function r(n,w){return n.findIndex(x=>x===w)}
const n=Array.from({length:2000},(_,i)=>"n"+i);for(const w of n)r(n,w);
try{r(null)}catch(e){console.log(e.stack.split("\\n")[1])}
"""
# `function` is at 2:8, `r` at 2:17 and is `rankOf`, `return` at 3:3, and `findIndex` at 3:16.
MAP = {
    "version": 3,
    "sourceRoot": "../src",
    "sources": ["my%20ranks.ts"],
    "names": ["rankOf"],
    "mappings": "AACO,SAASA,OACd,SAAa",
}


class SourceMaps(ShellTest):
    def build(self, comment: str, map_text: str = json.dumps(MAP)) -> None:
        files = {"out/a.js": BUILT + comment, "out/a b.map": map_text}
        self.write(files | {"src/my ranks.ts": ORIGINAL})

    def frame(self, *options: str) -> str:
        outcome = self.hunch(*options, "out/a.js")
        self.assertEqual((outcome.returncode, outcome.stderr), (0, ""))
        return outcome.stdout.strip().replace(f"{self.folder}/", "")

    def test_stacks_follow_each_form_only_when_asked(self) -> None:
        text = json.dumps(MAP)
        section = {"offset": {"line": 0, "column": 0}, "map": MAP}
        beside = "//# sourceMappingURL=a%20b.map"
        encoded = base64.b64encode(text.encode()).decode()
        for comment, map_text in [
            (beside, text),
            (f"{beside}?v=2\r\n//# debugId=1\r\n\r\n", "\ufeff" + text),
            ("/*# sourceMappingURL=a%20b.map */", ")]}'\n" + text),
            (beside, json.dumps({"version": 3, "sections": [section]})),
            (f"//# sourceMappingURL=data:application/json;charset=utf-8;base64,{encoded}\n", ""),
            (f"//# sourceMappingURL=data:application/json,{quote(text)}", ""),
        ]:
            with self.subTest(comment[:50]):
                self.build(comment, map_text)
                self.assertEqual(self.frame("--enable-source-maps"), "at r (src/my ranks.ts:3:16)")
                self.assertEqual(self.frame(), "at r (out/a.js:1:26)")

    def test_explain_and_profiles_show_the_original(self) -> None:
        self.build("//# sourceMappingURL=a%20b.map")
        text = self.frame("explain", "--json=a.json")
        self.assertRegex(text, r"src/my ranks.ts:3:16 .*\n.*\n(.*\n)? +\| return names.findIndex")
        findings = json.loads((self.folder / "a.json").read_text())["findings"]
        self.assertIn("rankOf", {finding["function"] for finding in findings})

        self.frame("--jit=off", "--cpu-prof=a.cpuprofile")
        nodes = json.loads((self.folder / "a.cpuprofile").read_text())["nodes"]
        frames = {node["callFrame"]["functionName"]: node["callFrame"] for node in nodes}
        self.assertEqual(frames["rankOf"]["url"], f"{self.folder}/src/my ranks.ts")
        self.assertEqual(frames["rankOf"]["lineNumber"], 1)

    def test_a_byte_order_mark_and_carriage_returns_move_nothing(self) -> None:
        def as_saved(text: str) -> str:
            return "\ufeff" + text.replace("\n", "\r\n")

        self.build("")
        built = as_saved(BUILT + "//# sourceMappingURL=a%20b.map\n")
        self.write({"out/a.js": built, "src/my ranks.ts": as_saved(ORIGINAL)})
        self.assertEqual(self.frame("--enable-source-maps"), "at r (src/my ranks.ts:3:16)")
        self.assertIn(
            "| return names.findIndex((name) => name === wanted);\n", self.frame("explain")
        )

    def test_a_package_in_a_bundle_is_charged_to_its_caller(self) -> None:
        changes = {"sources": ["node_modules/ranks/index.ts"], "sourcesContent": [ORIGINAL]}
        self.build("//# sourceMappingURL=a%20b.map", json.dumps(MAP | changes))
        self.assertRegex(self.frame("explain"), r"a.js:2:.*\n +`rankOf` of the package `ranks`")

    def test_a_map_that_cannot_be_used_is_named(self) -> None:
        faults: list[tuple[Any, str]] = [
            ("{", "it is not JSON"),
            ("[" * 100_000 + "]" * 100_000, "a field is missing"),
            ('{"a":' + "[" * 100_000 + "]" * 100_000 + ',"b":0,"c":0}', "a field is missing"),
            ({str(key): 0 for key in range(100_000)}, "a field is missing"),
            (
                MAP | {"sourceRoot": "a" * 10**6, "sources": [""] * 10**5, "mappings": "!"},
                "its map",
            ),
            (MAP | {"version": 2}, "its version is not 3"),
            (MAP | {"mappings": "ACAA"}, "its mappings are malformed"),
            (MAP | {"mappings": "gggggggggggggggA"}, "its mappings are malformed"),
        ]
        for content, reason in faults:
            with self.subTest(reason):
                text = content if isinstance(content, str) else json.dumps(content)
                self.write({"a.js": "JSON.parse('1');\n//# sourceMappingURL=a.map", "a.map": text})
                outcome = self.hunch("explain", "a.js")
                self.assertIn(f"The source map at a.map was not used: {reason}", outcome.stdout)
        self.build("//# sourceMappingURL=missing.map")
        self.assertEqual(self.frame("--enable-source-maps"), "at r (out/a.js:1:26)")
