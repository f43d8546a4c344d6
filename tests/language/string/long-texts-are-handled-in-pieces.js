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

test("nothing is lost between the pieces of a long step", () => {
  const length = 800_003;
  const spaces = " ".repeat(length);
  assertEqual([`${spaces}a${spaces}`.trim(), Number(`${spaces}5${spaces}`)], ["a", 5]);
  assertEqual([("a" + spaces).lastIndexOf("a"), (spaces + "a").toUpperCase().at(-1)], [0, "A"]);
  const pairs = "a" + "😀".repeat(length >> 1);
  assertEqual([pairs.isWellFormed(), (pairs + "\udc00").toWellFormed().at(-1)], [true, "\ufffd"]);

  const bytes = new Uint8Array(length).fill(7, 0, -1);
  const base64 = bytes.toBase64();
  assert(base64 === "BwcH".repeat((length - 2) / 3) + "BwA=");
  assert(Uint8Array.fromBase64(base64).toHex() === "07".repeat(length - 1) + "00");

  const large = new Uint8Array(9e6);
  large[2 ** 23] = 1;
  assertEqual([large.copyWithin(1, 0).indexOf(1), large.lastIndexOf(1)], [2 ** 23 + 1, 2 ** 23 + 1]);
  assertEqual([large.copyWithin(0, 2).indexOf(1), large.lastIndexOf(1)], [2 ** 23 - 1, 2 ** 23 - 1]);
});
