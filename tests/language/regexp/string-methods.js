// A subclass takes the standard's general steps, and a literal the fast ones.
class General extends RegExp {}

function check(regexp, use, expected) {
  assertEqual(use(regexp), expected);
  assertEqual(use(new General(regexp)), expected);
}

test("replace expands references", () => {
  check(/(b)(x)?/, (r) => "abc".replace(r, "[$1|$2|$3|$10|$&|$`|$'|$$|$0|$<a>]$"),
        "a[b||$3|b0|b|a|c|$|$0|$<a>]$c");
  check(/(?<l>\w)/g, (r) => "a-b".replace(r, "$<l>$<none>$<l"), "a$<l-b$<l");
  check(/(?:)/gu, (r) => "a\u{1F600}".replace(r, "."), ".a.\u{1F600}.");
  check(/a/gy, (r) => "aaba".replace(r, ""), "ba");
});

test("a replacer may use regular expressions itself", () => {
  const replacer = (all, word, index) => word.replace(/./, (c) => c.toUpperCase()) + index;
  check(/<(\w+)>/g, (r) => "<ab> <cd>".replace(r, replacer), "Ab0 Cd5");
  check(/<(\w+)>/, (r) => "<ab> <cd>".replace(r, replacer), "Ab0 <cd>");
});

test("split keeps groups and honours its limit", () => {
  check(/(,)|;/, (r) => "a,b;c".split(r), ["a", ",", "b", undefined, "c"]);
  check(/(,)/y, (r) => "a,b,c".split(r, 2), ["a", ","]);
  check(/a*?/, (r) => "ab".split(r), ["a", "b"]);
  check(/a*/, (r) => "ab".split(r), ["", "b"]);
  check(/$/, (r) => "ab".split(r), ["ab"]);
  check(/(?:)/, (r) => "".split(r), []);
  check(/a/, (r) => "".split(r), [""]);
});

test("match, matchAll and search", () => {
  check(/a*/g, (r) => "baa".match(r), ["", "aa", ""]);
  check(/x/g, (r) => "baa".match(r), null);
  check(/\d/g, (r) => Array.from("a1b2".matchAll(r), (m) => m.index), [1, 3]);
  check(/b/g, (r) => ((r.lastIndex = 2), ["ab".search(r), r.lastIndex]), [1, 2]);
  assertThrows(TypeError, () => "a".matchAll(/a/), "global");
});
