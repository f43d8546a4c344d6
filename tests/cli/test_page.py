"""Uses the page of `hunch explain --html` in Chromium, with a real mouse and keys.

$HUNCH_PAGE names a further page to try, such as that of a large program.
"""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from shell import HUNCH

FIXTURES = Path(__file__).resolve().parent.parent / "inspect/fixtures"
WIDTHS = 390, 800, 1280
CHOSEN_TAB = '#tabs [aria-selected="true"]'
# The least contrast between any text and the plain background behind it.
CONTRAST = """(() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (node) => {
    const colour = channels(getComputedStyle(node).backgroundColor);
    return colour.length === 3 ? colour : behind(node.parentElement);
  };
  const texts = [...document.querySelectorAll("body :not(script, style)")].filter((node) =>
    [...node.childNodes].some((child) => child.nodeType === 3));
  return Math.min(...texts.map((node) => {
    const ratio = light(channels(getComputedStyle(node).color)) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
})()"""


@unittest.skipUnless(shutil.which("chromium") and shutil.which("npm"), "needs Chromium and npm")
class Page(unittest.TestCase):
    browser: Browser
    page: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.page = Path(cls.enterClassContext(tempfile.TemporaryDirectory()), "page.html")
        includes = ["-I", "awkward.js", "-I", "shapes.js"]
        command = [HUNCH, "explain", "--html", str(cls.page), *includes, "visitors.js"]
        subprocess.run(command, cwd=FIXTURES, check=True, capture_output=True)
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.errors, [])
        self.assertIsNone(self.browser.evaluate("window.ranMarkup"))

    def text(self, selector: str) -> str:
        return "\n".join(self.browser.texts(selector))

    def focus(self) -> str:
        name: str = self.browser.evaluate("document.activeElement.id")
        return name

    def choose_function(self, name: str) -> None:
        self.browser.click("#tabs button", "Functions")
        self.browser.click("#filter")
        self.browser.press(*name)
        self.browser.click("#functions .entry")

    def test_every_view_at_every_width(self) -> None:
        browser = self.browser
        others = [Path(name).resolve() for name in os.environ.get("HUNCH_PAGE", "").split()]
        for page, width in [(page, width) for page in [self.page, *others] for width in WIDTHS]:
            with self.subTest(page=page.name, width=width):
                browser.open(page, width)
                browser.click("#tabs button", "Lines")
                hottest = "linesWithTime.toSorted((a, b) => b.own - a.own)"
                at = browser.evaluate(f"{hottest}.findIndex((line) => line.holders.length)")
                browser.click(f"#lines-{at}")
                browser.click("#source .marked .row")
                self.assertEqual(self.text(CHOSEN_TAB), "Machine code")
                self.assertTrue(browser.texts('#view .marked[aria-selected="true"]'))
                for tab in browser.texts("#tabs button"):
                    browser.click("#tabs button", tab)
                    self.assertEqual((tab, browser.texts("#view .empty")), (tab, []))
                    self.assertEqual(browser.evaluate("document.body.scrollWidth"), width)
                for pane in "view", "source":
                    box = browser.evaluate(f"$('{pane}').getBoundingClientRect().toJSON()")
                    self.assertGreaterEqual(min(box["width"] / 390, box["height"] / 250), 1)

    def test_a_line_leads_to_its_code_in_a_caller_and_back(self) -> None:
        browser = self.browser
        browser.open(self.page, 1280)
        self.choose_function("Shape.area")
        browser.click("#source .row", "this.width * this.height")
        self.assertIn("this.width * this.height", self.text("#view .marked"))
        self.assertIn("inlined into totalArea", self.text("#compilation option"))
        browser.load("Page.reload")
        self.assertEqual(self.text(CHOSEN_TAB), "Machine code")
        browser.back()
        self.assertEqual(self.text(CHOSEN_TAB), "Functions")

    def test_the_keyboard_alone(self) -> None:
        browser = self.browser
        browser.open(self.page, 800)
        browser.press("Tab", "ArrowRight", "Tab", "ArrowDown", "Enter")
        self.assertEqual((self.text(CHOSEN_TAB), self.focus()), ("Flame graph", "zoomed"))
        self.assertIn("(top level)", self.text("#zoomed"))

        browser.open(self.page, 800)
        browser.press("Tab", "ArrowRight", "ArrowRight", "Tab", "Tab", "Tab", *"isKnown")
        browser.press("Tab", "ArrowDown", "Enter")
        self.assertEqual(self.focus(), "functions")
        browser.press("Tab", "ArrowDown", "Enter")
        self.assertEqual(self.text(CHOSEN_TAB), "Machine code")
        self.assertIn("seen.some", self.text("#source .marked"))

        browser.click("#tabs button", "Graph")
        browser.press("Tab", "Tab", "End", "ArrowUp", "Enter")
        self.assertEqual(self.focus(), "passes")
        self.assertIn("lowering", self.text('#passes [aria-selected="true"]'))
        self.assertTrue(browser.texts(".ig-ins-lir .ig-use"))
        browser.press("Tab", "ArrowDown", "Enter")
        self.assertEqual(len(browser.texts(".ig-ins.cursor.ig-highlight")), 1)

    def test_findings_files_and_classes(self) -> None:
        browser = self.browser
        browser.open(self.page, 1280)
        self.assertIn("To change: Put the items in a Set", self.text(".finding"))
        shown = len(browser.texts(".finding"))
        browser.click("#more")
        self.assertGreater(len(browser.texts(".finding")), shown)

        self.choose_function("second")
        self.assertIn("the second body", self.text("#source"))
        self.assertNotIn("\u202e", self.text("#source"))
        self.choose_function("farAlong")
        self.assertIn("farAlong", self.text("#source .marked"))
        browser.click("#filter")
        browser.press("?")
        self.assertIn("Nothing matches", self.text("#view"))

        browser.click("#tabs button", "Classes")
        browser.click("#classes .choice", "Shape")
        self.assertRegex(self.text("#view .call"), r"Shape\.area.*overridden in Ring")

    def test_every_pass_of_awkward_loops_is_drawn(self) -> None:
        self.browser.open(self.page, 1280)
        for name in "nested", "onerror":
            self.choose_function(name)
            self.browser.click("#tabs button", "Graph")
            self.browser.click("#states")
            for at, row in enumerate(self.browser.texts("#passes .choice")):
                if row.endswith("same"):
                    continue
                self.browser.click(f"#passes-{at}")
                self.assertTrue(self.browser.texts(".ig-block"), self.text(".failure"))

    def test_text_has_contrast_in_both_schemes(self) -> None:
        for scheme in "dark", "light":
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.send("Emulation.setEmulatedMedia", features=features)
            self.browser.open(self.page, 1280)
            for tab in "Findings", "Flame graph", "Machine code":
                self.browser.click("#tabs button", tab)
                self.assertGreaterEqual(self.browser.evaluate(CONTRAST), 4.5, (scheme, tab))
