// JSON of each make-up: records, numbers, long and wide text, dictionaries.

const documents = {
  records: () => records.slice(0, 50),
  doubles: () => range(200, (i) => i / 7),
  integers: () => range(200, (i) => i * 1009),
  text: () => [`${sentence}\n"${sentence}"`.repeat(20)],
  wide: () => range(20, (i) => ({ id: i, text: "привет мир ".repeat(8) })),
  dictionary: () => Object.fromEntries(words.slice(0, 200).map((word, i) => [word, i])),
};
const stringifying = (value, space) => () => JSON.stringify(value, null, space).length;
const parsing = (value, space) => {
  const text = JSON.stringify(value, null, space);
  return (i) => keep(i, JSON.parse(text));
};

idioms["stringify-records"] = () => stringifying(documents.records());
idioms["stringify-indented"] = () => stringifying(documents.records(), 2);
idioms["stringify-doubles"] = () => stringifying(documents.doubles());
idioms["stringify-integers"] = () => stringifying(documents.integers());
idioms["stringify-text"] = () => stringifying(documents.text());
idioms["stringify-wide"] = () => stringifying(documents.wide());
idioms["stringify-dictionary"] = () => stringifying(documents.dictionary());
idioms["stringify-word"] = () => (i) => JSON.stringify(words[i]).length;
idioms["parse-records"] = () => parsing(documents.records());
idioms["parse-indented"] = () => parsing(documents.records(), 2);
idioms["parse-doubles"] = () => parsing(documents.doubles());
idioms["parse-integers"] = () => parsing(documents.integers());
idioms["parse-text"] = () => parsing(documents.text());
idioms["parse-wide"] = () => parsing(documents.wide());
idioms["parse-dictionary"] = () => parsing(documents.dictionary());
idioms["parse-number"] = () => parsing(42);
