// Alternatives that start alike are matched as a tree. One that starts with an assertion is not, so
// each list is compared with the same list behind empty lookaheads.
let seed = 1;
const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
const pick = (items) => items[random(items.length)];
const some = (most, make) => Array.from({ length: random(most + 1) }, make);

const letters = ["a", "b", "A", "c", "é", "É", "я", "ю", "😀", "😁", "🤔", "\ud83d", "\ude00"];
const pieces = [...letters, ...letters, ...letters, "[ab]", "[a-c]", ".", "b?", "(a)", "[😀😁]", "[]"];

test("as if they were tried in turn", () => {
  for (let round = 0; round < 60; round++) {
    const words = [...some(60, () => some(3, () => pick(pieces)).join("")), "ab", "a", "abc"];
    const [before, after] = [pick(["", "^", "a"]), pick(["", "$", "b", "{1,2}c"])];
    const flags = "gd" + pick(["", "i", "u", "iu"]);
    const compile = (list) => new RegExp(`${before}(${list.join("|")})${after}`, flags);
    const grouped = compile(words);
    const plain = compile(words.map((word) => `(?=)${word}`));
    for (const alphabet of [letters, letters.slice(0, 6)]) {
      const text = some(30, () => pick(alphabet)).join("");
      const found = (pattern) => [...text.matchAll(pattern)].map((match) => [...match.indices]);
      assertEqual(found(grouped), found(plain), `${grouped} on ${text}`);
    }
  }
});

test("the earliest that fits wins", () => {
  assertEqual("abcd".match(/v|w|x|ab|y|abcd|a|abc/)[0], "ab");
  assertEqual("abcd".match(/(?:v|w|x|ab|y|abcd|a|abc)d/)[0], "abcd");
  assertEqual("abcd".match(/(?<=(u|v|w|x|bc|y|abc|c))d/)[1], "bc");
});

test("long common prefixes", () => {
  const words = Array.from({ length: 100 }, (_, i) => "a".repeat(100 - i));
  assertEqual("a".repeat(70).match(new RegExp(words.join("|")))[0].length, 70);
});

test("the longest emoji", () => {
  assertEqual("hi 👍🏽 ┌ 👨‍👩‍👧 👍 #️⃣".match(/\p{RGI_Emoji}/gv), ["👍🏽", "👨‍👩‍👧", "👍", "#️⃣"]);
});
