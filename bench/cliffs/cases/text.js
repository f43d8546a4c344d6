// Rarer operations on strings and regular expressions, which are easy to make very slow.

idioms["wide-index-of"] = () => {
  const text = "привет мир ".repeat(2000) + "приветы";
  return (i) => text.indexOf("приветы", i);
};

idioms["wide-character-at"] = () => {
  const text = "привет мир ".repeat(100);
  return (i) => {
    let n = 0;
    for (let k = 0; k < 64; k++) if (text[i + k] === "м") n++;
    return n;
  };
};

idioms["locale-compare-long"] = () => {
  const texts = ["a", "b"].map((first) => [first, sentence.repeat(200)].join(" "));
  return (i) => texts[i & 1].localeCompare(texts[~i & 1]);
};

idioms["pad-long"] = () => (i) => keep(i, words[i].padStart(20000));

idioms["regexp-emoji"] = () => {
  const text = "hi 👍🏽 there 👨‍👩‍👧 ".repeat(4);
  return () => text.match(/\p{RGI_Emoji}/gv).length;
};

idioms["regexp-word-list"] = () => {
  const pattern = new RegExp(
    range(2000, (i) => (((i + 1) * 2654435761) >>> 8).toString(36)).join("|"),
    "gi",
  );
  return () => (sentence.match(pattern) ?? []).length;
};

const article = sentence.repeat(40);
const russian = "Съешь же ещё этих мягких французских булок. ".repeat(40);

idioms["index-of-common-start"] = () => () => article.indexOf("word!");
idioms["last-index-of-long"] = () => () => article.lastIndexOf("word!");
idioms["last-index-of-character"] = () => (i) =>
  words[i].lastIndexOf("o") + article.lastIndexOf("!");
idioms["index-of-character"] = () => (i) => words[i].indexOf("a");
idioms["split-lines"] = () => {
  const text = words.slice(0, 200).join("\n");
  return () => text.split("\n").length;
};
idioms["split-letters"] = () => () => sentence.split("").length;
idioms["split-by-pattern"] = () => () => sentence.split(/\s+/).length;
idioms["replace-text"] = () => () => sentence.replace("word", "term").length;
idioms["replace-all-text"] = () => () => article.replaceAll(" ", "_").length;
idioms["replace-pattern-all"] = () => () => article.replace(/\s/g, "_").length;
idioms["replace-with-groups"] = () => () => sentence.replace(/(\w)(\d)/g, "$2$1").length;
idioms["replace-nothing"] = () => (i) => words[i].replace(/[<>&]/g, "").length;
idioms["match-every-character"] = () => () => sentence.match(/./g).length;
idioms["match-anchored"] = () => (i) =>
  (words[i].match(/^\d+/) ?? words[i].match(/^[a-z]+/))[0].length;
idioms["sticky-tokens"] = () => {
  const kinds = [/\d+/y, /"[^"]*"/y, /\s+/y, /[a-z]+/y];
  return () => {
    let count = 0;
    for (let at = 0; at < sentence.length; count++) {
      for (const kind of kinds) {
        kind.lastIndex = at;
        const found = kind.exec(sentence);
        if (found) {
          at += found[0].length;
          break;
        }
      }
    }
    return count;
  };
};
idioms["regexp-lazy-scan"] = () => {
  const text = `/* ${article} */`;
  return () => /\/\*[\s\S]*?\*\//.exec(text)[0].length;
};
idioms["regexp-quoted"] = () => {
  const text = `"${article}"`;
  return () => /"(?:[^"\\]|\\.)*"/.exec(text)[0].length;
};
idioms["regexp-long-run"] = () => () => +/^[\w ]+$/.test(article);
idioms["regexp-keywords"] = () => () =>
  +/\b(?:if|else|for|while|return|class|const|function)\b/.test(article);
idioms["regexp-back-reference"] = () => () => +/(\w)\1\1\1/.test(sentence);
idioms["regexp-wide"] = () => () => russian.match(/\p{L}+/gu).length;
idioms["upper-case-long"] = () => () => article.toUpperCase().length;
idioms["lower-case-unchanged"] = () => () => article.toLowerCase().length;
idioms["upper-case-accents"] = () => () => "Crème brûlée à la façon".toUpperCase().length;
idioms["lower-case-wide"] = () => () => russian.toLowerCase().length;
idioms["compare-wide"] = () => {
  const [a, b] = ["а", "б"].map((last) => [russian, last].join(""));
  return () => +(a < b);
};
idioms["repeat-long"] = () => (i) => keep(i, words[i].repeat(2000));
idioms["repeat-indent"] = () => (i) => keep(i, "  ".repeat(i & 7));
idioms["substring-short"] = () => (i) => keep(i, sentence.slice(i & 63, (i & 63) + 9));
idioms["concatenate-short"] = () => (i) => keep(i, words[i] + "-" + words[1023 - i]);
idioms["flatten-words"] = () => () => {
  let text = "";
  for (let k = 0; k < 100; k++) text += words[k];
  return text.charCodeAt(9);
};
idioms["code-points"] = () => () => {
  let sum = 0;
  for (let k = 0; k < 64; k++) sum += russian.codePointAt(k);
  return sum;
};
idioms["from-char-codes"] = () => {
  const codes = range(500, (i) => 32 + (i & 63));
  return () => String.fromCharCode.apply(null, codes).length;
};
idioms["encode-uri-long"] = () => () => encodeURIComponent(article).length;
idioms["decode-uri-long"] = () => {
  const text = encodeURIComponent(article);
  return () => decodeURIComponent(text).length;
};
idioms["is-well-formed"] = () => () => +russian.isWellFormed();
idioms["from-code-point"] = () => (i) => keep(i, String.fromCodePoint(0x1f600 + (i & 31)));
