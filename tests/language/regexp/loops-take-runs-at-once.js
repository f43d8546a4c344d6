// Each pattern has a twin that means the same, but is written so that it takes no short cut.

const texts = [""];
for (let i = 0; texts[i].length < 4; i++)
  texts.push(...[..."ab\\\n"].map((last) => texts[i] + last));
texts.push(
  `${"b".repeat(40)}a\\a${"b".repeat(20)}\na`,
  `${"ā".repeat(20)}b\\āaā`,
  "b😀😁\ud83d😂a😀😀😀",
);

const agree = (pattern, twin) => {
  const show = (regexp, text) => [...text.matchAll(regexp)].map((m) => `${m.index}:${m}`).join(" ");
  for (const text of texts)
    assertEqual(show(pattern, text), show(twin, text), `${pattern} on ${text}`);
};

test("a lazy loop passes what cannot end it", () => {
  agree(/.*?a/g, /(?:.(?=))*?a/g);
  agree(/b(.+?)(?:a\\|ā|$)/gs, /b((?:.(?=))+?)(?:a\\|ā|$)/gs);
  agree(/(?:[^a]*?\\)+b/g, /(?:(?:[^a](?=))*?\\)+b/g);
  agree(/(?=(.*?)\b\n)/g, /(?=((?:.(?=))*?)\b\n)/g);
});

test("a loop over a class and other things tries them in order", () => {
  agree(/(?:[^a\\]|\\.)*a/g, /(?:[^a\\](?=)|\\.)*a/g);
  agree(/((?:\\a|[ab]|\n\n)*)b/g, /((?:\\a|[ab](?=)|\n\n)*)b/g);
  agree(/(?:a\\|[ab])*/g, /(?:a\\|[ab](?=))*/g);
  agree(/(?:[^\\]|a\\)*?\n|(?:[^a]|aa)*$/gu, /(?:[^\\](?=)|a\\)*?\n|(?:[^a](?=)|aa)*$/gu);
  agree(/(?:b|\\a)*a\n/g, /(?:b(?=)|\\a)*a\n/g);
});

test("short counts and classes of pairs", () => {
  agree(/[😀😂]{2,3}|[ab]{1,2}?\\/gu, /(?:😀(?=)|😂){2,3}|(?:[ab](?=)){1,2}?\\/gu);
  agree(/(?<=([ab]{1,3}))\n|[😁-😂]/gu, /(?<=((?:[ab](?=)){1,3}))\n|😁(?=)|😂/gu);
  agree(/[āĉđ][^āĉđ]/g, /(?:ā(?=)|ĉ|đ)(?![āĉđ])[^]/g);
});

test("a search passes the places where nothing, not even an empty match, can start", () => {
  agree(/^b*|b*$/g, /(?<![^])b*|b*(?![^])/g);
  agree(/(?!^)a?$|(?<=^a)\\?\n?$/gm, /(?<=[^\n])a?(?![^\n])|(?<=(?<![^\n])a)\\?\n?(?![^\n])/g);
  agree(/(?:^|😀*)(?=a|$)/gu, /(?:(?<![^])|😀*)(?=a|(?![^]))/gu);
});

test("back references", () => {
  agree(/(.+)\1|(a)?\2b|(\\\3)/g, /(.+)\1|(a)?\2b|(\\\3)/gi);
});

test("an anchored pattern is not refused at a character that it can start with", () => {
  const sticky = (regexp, text, lastIndex) => Object.assign(regexp, { lastIndex }).exec(text)?.[0];
  assertEqual(sticky(/(?<=a)|c/y, "ab", 1), "");
  assertEqual(sticky(/(?!c)b?/y, "ad", 1), "");
  assertEqual(sticky(/😀/uy, "😀", 1), "😀");
  assertEqual(sticky(/\u212a/iuy, "Āk", 1), "k");
  const refused = /a/y;
  assertEqual([sticky(refused, "ab", 1), refused.lastIndex], [undefined, 0]);
});

test("matches that are found many at a time agree with those found one by one", () => {
  const patterns = [/a/g, /(a)|(b)?/g, /(?:(a)|(b))+?c?/g, /()()()()()()()()(b)/g, /\b|c/g, /a?$/g];
  for (const text of ["abcab ".repeat(150) + "a", "āab".repeat(128), "ab".repeat(127)]) {
    for (const pattern of patterns) {
      const expected = [...text.matchAll(pattern)].map((match) => [...match, match.index, text]);
      const state = () => [RegExp.leftContext.length, RegExp.lastMatch, RegExp.$1, RegExp.$2];
      const last = state();
      /x/.test("x");
      assertEqual(
        text.match(pattern),
        expected.map(([whole]) => whole),
      );
      assertEqual(state(), last);
      const calls = [];
      text.replace(pattern, (...passed) => calls.push(passed));
      assertEqual(calls, expected);
    }
  }
});
