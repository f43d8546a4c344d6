test("characters and parts", () => {
  assertEqual(["abc".at(-1), "abc".at(3), "abc".charAt(-1), "abc".charCodeAt(3)], ["c", undefined, "", NaN]);
  assertEqual(["abcd".slice(-3, -1), "abcd".substring(3, 1), "abcd".substr(-2, 1)], ["bc", "bc", "c"]);
  assertEqual(["\ufeff a\n".trim(), " a ".trimStart(), " a ".trimEnd()], ["a", "a ", " a"]);
});

test("padding and repeating", () => {
  assertEqual(["5".padStart(6, "ab"), "5".padEnd(3), "5".padEnd(9, "")], ["ababa5", "5  ", "5"]);
  assertEqual(["\u0100b".repeat(3), "".repeat(2 ** 40)], ["\u0100b\u0100b\u0100b", ""]);
  assertThrows(RangeError, () => "ab".repeat(2 ** 30), "length");
  assertThrows(RangeError, () => "a".repeat(-1), "count");
});

test("other ways to make strings", () => {
  assertEqual(String.raw`a\n${1}b`, "a\\n1b");
  assertEqual(String(Symbol("s")), "Symbol(s)");
  assertEqual(String.fromCharCode(65, 0x10042), "AB");
  assertEqual("x".link('a"b'), '<a href="a&quot;b">x</a>');
});
