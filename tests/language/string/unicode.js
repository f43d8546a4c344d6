test("code points", () => {
  assertEqual([..."a\u{1F600}\ud800"], ["a", "\u{1F600}", "\ud800"]);
  assertEqual(String.fromCodePoint(0x1f600).codePointAt(0), 0x1f600);
  assert("\u{1F600}".isWellFormed() && !"\ude00".isWellFormed());
  assertEqual("\ud800a\u{1F600}\udc00".toWellFormed(), "\ufffda\u{1F600}\ufffd");
});

test("case and normalization", () => {
  assertEqual(["aZ@[`{".toUpperCase(), "aZ@[`{".toLowerCase()], ["AZ@[`{", "az@[`{"]);
  assertEqual("\u00df\u00ff".toUpperCase(), "SS\u0178");
  assertEqual("\u03a3\u03a3".toLowerCase(), "\u03c3\u03c2");
  assertEqual("I".toLocaleLowerCase("tr"), "\u0131");
  assertEqual(["e\u0301".normalize(), "\u00e9".normalize("NFD")], ["\u00e9", "e\u0301"]);
  assertThrows(RangeError, () => "a".normalize("nfc"));
});

test("collation", () => {
  assertEqual(["a".localeCompare("B", "en"), "e\u0301".localeCompare("\u00e9")], [-1, 0]);
  assertEqual("a10".localeCompare("a9", "en", { numeric: true }), 1);
  assertEqual("a10".localeCompare("a9", "en"), -1);
  assertEqual("\u00c1".localeCompare("a", "en", { sensitivity: "base" }), 0);
});

test("percent-encoding", () => {
  assertEqual(encodeURI("/a b?\u{1F600}"), "/a%20b?%F0%9F%98%80");
  assertEqual(encodeURIComponent("/\u00e9"), "%2F%C3%A9");
  assertEqual([decodeURI("%2f%c3%a9"), decodeURIComponent("%2f")], ["%2f\u00e9", "/"]);
  for (const bad of ["%", "%C3", "%C0%80", "%ED%A0%80", "%80"]) {
    assertThrows(URIError, () => decodeURIComponent(bad));
  }
  assertThrows(URIError, () => encodeURI("\ud800"));
  assertEqual([escape("a \u0100"), unescape("%u0100%20%u1")], ["a%20%u0100", "\u0100 %u1"]);
});
