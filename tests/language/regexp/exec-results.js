test("a result has its groups, index and input", () => {
  const result = /(a)(x)?(?<rest>b+)/.exec("cabbd");
  assertEqual([...result], ["abb", "a", undefined, "bb"]);
  assertEqual(Object.keys(result), ["0", "1", "2", "3", "index", "input", "groups"]);
  assertEqual([result.index, result.input, result.groups.rest], [1, "cabbd", "bb"]);
  assertEqual(Object.getPrototypeOf(result.groups), null);
});

test("groups that share a name report the one that matched", () => {
  const result = /(?<n>a)|(?<n>b)/d.exec("cb");
  assertEqual(result.groups.n, "b");
  assertEqual([...result.indices], [[1, 2], undefined, [1, 2]]);
  assert(result.indices.groups.n === result.indices[2]);
});

test("global and sticky patterns move lastIndex", () => {
  const global = /a/g;
  const seen = [];
  while (global.test("aba")) seen.push(global.lastIndex);
  assertEqual([...seen, global.lastIndex], [1, 3, 0]);

  const sticky = /b/y;
  assert(!sticky.test("ab"));
  sticky.lastIndex = { valueOf: () => 1 };
  assert(sticky.test("ab"));
  assertThrows(TypeError, () => Object.freeze(/a/g).test("a"));
});

test("each evaluation of a literal is a new object", () => {
  const make = () => /a/g;
  const first = make();
  first.test("a");
  first.compile("b");
  assertEqual([make().lastIndex, String(make()), String(first)], [0, "/a/g", "/b/"]);
});

test("results stay the same as a pattern gets hot", () => {
  for (let i = 0; i < 60; i++) {
    const padding = (i % 2 ? "-" : "\u2014").repeat(i);
    const result = /(\w+)@(\w+)\.(?:com|org)/.exec(`${padding}me@home.org`);
    assertEqual([result.index, result[1], result[2]], [i, "me", "home"]);
  }
});

test("the constructor remembers the last match", () => {
  /(b)(x)?(c)/.test("abcd");
  /nothing/.test("here");
  assertEqual([RegExp.$1, RegExp.$2, RegExp.$9, RegExp.lastParen], ["b", "", "", "c"]);
  assertEqual([RegExp.leftContext, RegExp.lastMatch, RegExp.rightContext], ["a", "bc", "d"]);
  assertEqual(RegExp.input, "abcd");
});

test("source and escape give text that means the same", () => {
  assertEqual(new RegExp("/[/]\n\\\n").source, "\\/[/]\\n\\n");
  assertEqual(String(new RegExp("", "yig")), "/(?:)/giy");
  assertEqual(RegExp.escape("1.5 (a-b)\n"), "\\x31\\.5\\x20\\(a\\x2db\\)\\n");
  assertThrows(SyntaxError, () => new RegExp("(", "g"), "Unterminated group");
  assertThrows(SyntaxError, () => new RegExp("a", "gg"), "flags");
  assertThrows(SyntaxError, () => new RegExp("(?:".repeat(100000)), "too deeply");
});
