// Everyday operations on text, numbers and dates.

idioms["capitalize"] = () => () =>
  sentence
    .split(" ")
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join(" ").length;

idioms["camel-case"] = () => (i) =>
  `${words[i]}-to-the-end`.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()).length;

idioms["escape-markup"] = () => (i) =>
  `<b>${words[i]}</b> & more`.replaceAll("&", "&amp;").replaceAll("<", "&lt;").length;

idioms["split-by-pattern"] = () => () => sentence.split(/\s+/).length;

idioms["sticky-tokens"] = () => {
  const token = /\s*(?:(\d+)|([a-z]\w*)|(.))/y;
  return () => {
    let count = 0;
    token.lastIndex = 0;
    for (let found; (found = token.exec("total = price * 12 + (tax - 3)")); ) count += found[1] ? 2 : 1;
    return count;
  };
};

idioms["reverse-text"] = () => (i) => [...words[i]].reverse().join("").charCodeAt(0);

idioms["hex-colour"] = () => (i) => {
  const text = "#" + [i & 255, i >> 2, 7].map((n) => n.toString(16).padStart(2, "0")).join("");
  return parseInt(text.slice(1, 3), 16);
};

idioms["query-string"] = () => (i) =>
  +Object.fromEntries(`page=${i}&sort=name&q=${words[i]}`.split("&").map((pair) => pair.split("=")))
    .page;

idioms["tagged-template"] = () => {
  const tag = (parts, ...values) => parts.reduce((all, part, i) => all + values[i - 1] + part);
  return (i) => tag`id ${i} of ${words[i]}.`.length;
};

idioms["shift-letters"] = () => (i) => {
  let shifted = "";
  for (let n = 0; n < 24; n++) shifted += String.fromCharCode(sentence.charCodeAt(n) + (i & 3));
  return shifted.lastIndexOf("w");
};

idioms["count-letters"] = () => () => {
  const counts = {};
  for (const letter of sentence) counts[letter] = (counts[letter] || 0) + 1;
  return counts.w;
};

idioms["normalize"] = () => (i) =>
  ("Crème brûlée " + words[i]).normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().length;

idioms["pretty-json"] = () => (i) =>
  JSON.stringify(records[i], (key, value) => (key === "price" ? undefined : value), 2).length;

idioms["revive-json"] = () => {
  const texts = records.map((r) => JSON.stringify(r));
  return (i) => JSON.parse(texts[i], (key, value) => (key === "id" ? value + 1 : value)).id;
};

idioms["rounding"] = () => (i) =>
  Math.round(i * 1.37 * 100) / 100 + (((i * 0.7) % 1.5) + Math.sign(i - 5)) + Math.hypot(i, 0);

idioms["powers"] = () => (i) => Math.floor((i / 7) ** 2 + Math.pow(1.01, i & 15) + 2 ** (i & 7));

idioms["date-arithmetic"] = () => (i) => {
  const date = new Date(Date.UTC(2024, 0, 1));
  date.setUTCDate(date.getUTCDate() + i);
  return date.getUTCDay() + (date > new Date("2025-01-01T00:00:00Z"));
};

idioms["sort-words"] = () => {
  const some = words.slice(0, 24);
  return () => [...some].sort()[0].length;
};
