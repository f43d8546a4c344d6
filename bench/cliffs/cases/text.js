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
