// Lunr: build a full-text index, and search it with prefixes and misspellings.
/* global lunr */
const { int, pick, list } = makeRandom(17);
const syllables = ["ta", "ri", "mon", "el", "qui", "sto", "ba", "nu", "ver", "os", "pli", "den"];
const vocabulary = list(3000, () => list(int(2, 4), () => pick(syllables)).join("") + pick(["", "s", "ing", "ed"]));
const text = (length) => list(length, () => vocabulary[Math.min(int(0, 2999), int(0, 2999))]).join(" ");

const index = lunr(function () {
  this.field("title", { boost: 5 });
  this.field("body");
  for (let id = 0; id < 1200; id++) this.add({ id, title: text(5), body: text(int(40, 160)) });
});
let hash;
let hits = 0;
for (let i = 0; i < 600; i++) {
  const results = index.search(pick([text(2), text(1).slice(0, 5) + "*", text(1) + "~1"]));
  hits += results.length;
  hash = fnv1a(results.map((result) => result.ref).sort().join(), hash);
}
console.log(`lunr hits=${hits} hash=${hash}`);
