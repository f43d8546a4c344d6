// Everyday operations on strings, regular expressions and JSON.

idioms["template"] = () => (i) =>
  `<li id="${i}">${words[i]}: ${records[i].price}</li>`.charCodeAt(9);

idioms["string-split"] = () => (i) => (sentence + i).split(" ").length;

idioms["string-search"] = () => (i) =>
  sentence.indexOf(words[i & 15]) + +sentence.startsWith(words[i & 1]) + +words[i].endsWith("a");

idioms["string-case"] = () => (i) => words[i].toUpperCase().toLowerCase().length;

idioms["string-trim-pad"] = () => (i) => words[i].padStart(16).trim().length;

idioms["string-for-of"] = () => (i) => {
  let n = 0;
  for (const letter of words[i]) if (letter >= "a" && letter <= "m") n++;
  return n;
};

idioms["string-build"] = () => (i) => {
  let text = "";
  for (let k = 0; k < 24; k++) text += String.fromCharCode(97 + ((i + k) % 26));
  return text.charCodeAt(5);
};

idioms["string-compare"] = () => (i) => +(words[i] < words[1023 - i]);

idioms["locale-compare"] = () => {
  const compare = (a, b) => a.localeCompare(b);
  return (i) => compare(words[i], words[1023 - i]);
};

idioms["regexp-test"] = () => (i) => +/^word[a-m]\w+$/.test(words[i]);

idioms["regexp-groups"] = () => (i) =>
  /(?<year>\d{4})-(?<month>\d\d)/.exec("on 2024-0" + (i & 7)).groups.month.length;

idioms["regexp-replace"] = () => {
  const escapes = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
  return (i) => `<b>${words[i]} & co</b>`.replace(/[<>&]/g, (c) => escapes[c]).length;
};

idioms["regexp-match-all"] = () => () => [...sentence.matchAll(/word(\w)/g)].length;

idioms["regexp-new"] = () => (i) => +new RegExp("^" + words[i & 7], "i").test(sentence);

idioms["uri-component"] = () => (i) =>
  decodeURIComponent(encodeURIComponent(words[i] + " é/&")).length;

idioms["json-parse"] = () => {
  const texts = records.map((record) => JSON.stringify(record));
  return (i) => JSON.parse(texts[i]).id;
};

idioms["json-stringify"] = () => (i) => JSON.stringify(records[i]).length;
