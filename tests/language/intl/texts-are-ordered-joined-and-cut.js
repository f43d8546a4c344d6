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
