// A long text goes to ICU, or is searched, in pieces. Where it is cut must not show.
const PIECE = 4096;

function aroundTheCut(sample, check) {
  for (let shift = 0; shift <= sample.length; shift++) check("a".repeat(PIECE - shift));
}

test("case follows its context across a cut", () => {
  const sample = "AΣ'B AΣ. 𐐀İ";
  aroundTheCut(sample, (start) => {
    assert((start + sample).toLowerCase() === start + sample.toLowerCase(), start.length);
  });
});

test("characters combine across a cut", () => {
  const sample = "e\u0301\u0323\u1100\u1161\u11a8";
  aroundTheCut(sample, (start) => {
    assert((start + sample).normalize() === start + sample.normalize(), start.length);
  });
});

test("long texts collate as short ones do", () => {
  const start = "é".repeat(PIECE + 1);
  assertEqual((start + "a").localeCompare(start + "B"), -1);
  assertEqual(("A" + start).localeCompare("a" + start), 1);
  assertEqual((start + "é").localeCompare(start + "e\u0301"), 0);
});

test("a needle is found across a cut", () => {
  const needle = "x".repeat(100) + "yx";
  for (const count of [2 ** 20, 2 ** 20 + 50, 2 ** 20 + 150]) {
    assertEqual(("x".repeat(count) + "yx").indexOf(needle), count - 100);
  }
});
