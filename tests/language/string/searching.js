test("searches agree with a plain loop in every width", () => {
  const positions = (text, needle) =>
    Array.from(text, (_, i) => i).filter((i) => text.slice(i, i + needle.length) === needle);
  for (const [a, b] of ["ab", "a\u0100", "\u0101\u0100", "\u6100a"]) {
    // Many near misses, so that the searches for hard cases take over.
    const needle = a.repeat(20) + b + a;
    const text = a.repeat(120) + b + a.repeat(30) + b + a.repeat(120);
    for (const wanted of [needle, b, b + a, b + b, needle + b]) {
      const expected = positions(text, wanted);
      assertEqual(text.indexOf(wanted), expected[0] ?? -1);
      assertEqual(text.lastIndexOf(wanted), expected.at(-1) ?? -1);
    }
  }
});

test("a narrow text is searched for a part of a wide string", () => {
  const needle = ("\u0100" + "x".repeat(40)).slice(1);
  assertEqual(("ab" + "x".repeat(40)).indexOf(needle), 2);
  assertEqual("ab".indexOf("a\u0162"), -1);
});

test("positions are clamped", () => {
  assertEqual(["abc".indexOf("", 9), "abc".lastIndexOf("a", -1), "aba".lastIndexOf("a", NaN)], [3, 0, 2]);
  assert("abc".startsWith("bc", 1) && "abc".endsWith("ab", 2) && !"abc".includes("a", 1));
  assertThrows(TypeError, () => "a".includes(/a/), "regular expression");
  assertThrows(TypeError, () => String.prototype.indexOf.call(null), "indexOf");
});

test("replacing and splitting by a string", () => {
  assertEqual("a.b.c".replace(".", "[$&$1]"), "a[.$1]b.c");
  assertEqual("aaa".replaceAll("aa", (_, index) => index), "0a");
  assertEqual("ab".replaceAll("", "-"), "-a-b-");
  assertEqual(["a,b,".split(","), "a,b".split(",", 1), "ab".split(""), "".split(""), "ab".split()],
              [["a", "b", ""], ["a"], ["a", "b"], [], ["ab"]]);
});
