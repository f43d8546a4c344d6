test("ASCII has the same order with ICU as without", () => {
  const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const others = ["", "a", "A", "ab", "aB", "Ab", "a b", "a\0b", "a\u00e9", "l\u00b7", "l", "9", "10"];
  for (const sensitivity of ["base", "case", "variant"]) {
    const { compare } = new Intl.Collator("en", { sensitivity });
    // Both start with a letter that only ICU knows.
    const byIcu = (a, b) => compare("\u4e00" + a, "\u4e00" + b);
    const sorted = ascii.toSorted(compare);
    for (let i = 1; i < sorted.length; i++) {
      assertEqual(compare(sorted[i - 1], sorted[i]), byIcu(sorted[i - 1], sorted[i]), sorted[i]);
    }
    for (const a of others) assertEqual(others.map((b) => compare(a, b)), others.map((b) => byIcu(a, b)), a);
  }
});

test("locales and options change that order", () => {
  assertEqual(["en", "cs"].map((locale) => "ch".localeCompare("d", locale)), [-1, 1]);
  assertEqual(["en", "da"].map((locale) => "aa".localeCompare("z", locale)), [-1, 1]);
  assertEqual("ä".localeCompare("z", ["xx", "sv"]), 1);
  assertEqual("a10".localeCompare("a9", "en-u-kn"), 1);
  assertEqual("a".localeCompare("A", "en", { caseFirst: "upper" }), 1);
  assertEqual("a-b".localeCompare("ab", "en", { ignorePunctuation: true }), 0);
  assertEqual("äb".localeCompare("ad", "de", { collation: "phonebk" }), 1);
});

test("lists", () => {
  const join = (locale, ...items) => new Intl.ListFormat(locale).format(items);
  assertEqual([join("en"), join("en", "a"), join("en", "a", "b")], ["", "a", "a and b"]);
  assertEqual(join("en", ..."abcdef"), "a, b, c, d, e, and f");
  assertEqual([join("es", "pan", "higos"), join("es", "pan", "hielo")], ["pan e higos", "pan y hielo"]);
  assertThrows(TypeError, () => join("en", 1), "1 is not a string");
});

test("segments", () => {
  const cut = (granularity, text) =>
    Array.from(new Intl.Segmenter("en", { granularity }).segment(text), ({ segment }) => segment);
  assertEqual(cut("grapheme", "ae\u0301\r\n👩‍👧b"), ["a", "e\u0301", "\r\n", "👩‍👧", "b"]);
  assertEqual(cut("word", "It's 2.5, no?"), ["It's", " ", "2.5", ",", " ", "no", "?"]);
  assertEqual(cut("sentence", "One. Two."), ["One. ", "Two."]);
  assertEqual(cut("word", "a".repeat(100_001) + " b").map((word) => word.length), [100_001, 1, 1]);
  assertThrows(RangeError, () => cut("word", "語".repeat(100_001)), "letters in a row");
});

test("two texts can take turns with one segmenter", () => {
  const words = new Intl.Segmenter("en", { granularity: "word" });
  const [first, second] = ["one two", "three, four"].map((text) => words.segment(text));
  const iterator = first[Symbol.iterator]();
  assertEqual(iterator.next().value.segment, "one");
  assertEqual(second.containing(8), { segment: "four", index: 7, input: "three, four", isWordLike: true });
  assertEqual([iterator.next().value.isWordLike, iterator.next().value.segment], [false, "two"]);
});

test("a segment is found however far back it starts", () => {
  const words = new Intl.Segmenter("en", { granularity: "word" }).segment(`a ${"b".repeat(1_100_000)} c`);
  const extent = (index) => [words.containing(index).index, words.containing(index).segment.length];
  assertEqual([1_099_000, 0, 1_100_003, 2].map(extent), [[2, 1_100_000], [0, 1], [1_100_003, 1], [2, 1_100_000]]);
});

test("ASCII is in the order that ICU gives it", () => {
  const texts = ["", "0", "00", "a", "A", "a1", "a01", "A1", "a1b", "a001B", "a9", "a10", "a 2", "a$", "a1.5", "a1.10"];
  for (const options of [{}, { numeric: true }, { numeric: true, sensitivity: "base" }]) {
    const { compare } = new Intl.Collator("en", options);
    for (const a of texts) {
      // A common start beyond Latin-1 leaves the comparison to ICU.
      for (const b of texts) assertEqual(compare(a, b), compare(`ж ${a}`, `ж ${b}`), `${a} and ${b}`);
    }
  }
});
