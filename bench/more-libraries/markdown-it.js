// markdown-it: render generated release notes, with links detected and typography replaced.
/* global markdownit */
const { int, pick, list } = makeRandom(11);
const WORDS = 'fix add "quoted" it\'s (c) -- ... parser cache 1/2 größer example.org a&b <tag> ready'.split(" ");
const words = (min, max) => list(int(min, max), () => pick(WORDS)).join(" ");
const line = () =>
  `${words(2, 8)} ${pick([`*${words(1, 3)}*`, `**${words(1, 2)}**`, `\`${words(1, 2)}\``, `[${words(1, 2)}](/c/${int(1, 999)})`])} ${words(1, 5)}`;
const BLOCKS = [
  () => `## ${words(1, 4)}`,
  () => list(int(1, 4), line).join("\n"),
  () => list(int(2, 6), () => `${pick(["- ", "  - ", "1. "])}${line()}`).join("\n"),
  () => `> ${line()}\n> ${line()}`,
  () => `| a | b |\n|---|--:|\n${list(int(1, 5), () => `| ${words(1, 3)} | ${int(0, 99)} |`).join("\n")}`,
];

const renderer = markdownit({ linkify: true, typographer: true });
let hash;
let characters = 0;
for (let page = 0; page < 500; page++) {
  const html = renderer.render(list(30, () => pick(BLOCKS)()).join("\n\n"));
  characters += html.length;
  hash = fnv1a(html, hash);
}
console.log(`markdown-it characters=${characters} hash=${hash}`);
