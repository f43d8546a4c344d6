// jsdiff: make patches between revisions of a text, apply them, and compare words.
/* global Diff */
const { int, pick, list } = makeRandom(19);
const words = list(200, (i) => (i * 7919).toString(36));
const line = () => list(int(3, 12), () => pick(words)).join(" ");

let lines = list(1500, line);
let hash;
let changes = 0;
for (let revision = 0; revision < 120; revision++) {
  const next = [...lines];
  for (let edit = 0; edit < 40; edit++) next.splice(int(0, next.length), int(0, 3), ...list(int(0, 3), line));
  const [before, after] = [lines.join("\n"), next.join("\n")];
  const patch = Diff.createPatch("notes.txt", before, after);
  if (Diff.applyPatch(before, patch) !== after) throw new Error("the patch does not apply");
  changes += Diff.diffWords(before.slice(0, 3000), after.slice(0, 3000)).length;
  hash = fnv1a(patch, hash);
  lines = next;
}
console.log(`diff changes=${changes} hash=${hash}`);
