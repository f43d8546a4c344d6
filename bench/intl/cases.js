// Prints the nanoseconds that each operation of Intl takes, as JSON. Its arguments choose cases.
const locales = ["en-US", "de-DE", "ja-JP"];
const day = (i) => 1.6e12 + i * 3.7e6;
const amount = (i) => i * 37.25;
const words = "pear Apple apricot banana Zebra cherry grape melon".split(" ");
const accented = "poire Äpfel abricot pêche Zèbre cerise élan melón".split(" ");
const sentence = "The quick brown fox, it's said, jumps over 2.5 lazy dogs. Then it sleeps. ";
const emoji = "Nice 👍🏽 day, 👩‍👩‍👧 and café! ";
const duration = (i) => ({ hours: i & 15, minutes: 46, seconds: i & 31 });
const count = (items) => [...items].length;

// The options of a constructor, and calls of its methods.
const classes = {
  Collator: [
    { sensitivity: "base" },
    {
      compare: (it, i) => it.compare(words[i & 7], words[(i >> 3) & 7]),
      "compare accents": (it, i) => it.compare(accented[i & 7], accented[(i >> 3) & 7]),
    },
  ],
  DateTimeFormat: [
    { dateStyle: "medium", timeStyle: "long", timeZone: "Europe/Berlin" },
    {
      format: (it, i) => it.format(day(i)),
      formatToParts: (it, i) => it.formatToParts(day(i)),
      formatRange: (it, i) => it.formatRange(day(i), day(i + 50)),
      formatRangeToParts: (it, i) => it.formatRangeToParts(day(i), day(i + 50)),
      resolvedOptions: (it) => it.resolvedOptions(),
    },
  ],
  DisplayNames: [{ type: "region" }, { of: (it, i) => it.of(i & 1 ? "FR" : "BR") }],
  DurationFormat: [
    { style: "long" },
    {
      format: (it, i) => it.format(duration(i)),
      formatToParts: (it, i) => it.formatToParts(duration(i)),
    },
  ],
  ListFormat: [
    { type: "disjunction" },
    { format: (it) => it.format(words), formatToParts: (it) => it.formatToParts(words) },
  ],
  Locale: [
    { hourCycle: "h23" },
    { maximize: (it) => it.maximize(), toString: (it) => it.toString() },
  ],
  NumberFormat: [
    { style: "currency", currency: "EUR" },
    {
      format: (it, i) => it.format(amount(i)),
      formatToParts: (it, i) => it.formatToParts(amount(i)),
      formatRange: (it, i) => it.formatRange(i, amount(i) + 1),
      formatRangeToParts: (it, i) => it.formatRangeToParts(i, amount(i) + 1),
    },
  ],
  PluralRules: [
    { type: "cardinal" },
    { select: (it, i) => it.select(i & 31), selectRange: (it, i) => it.selectRange(1, i + 2) },
  ],
  RelativeTimeFormat: [
    { numeric: "auto" },
    {
      format: (it, i) => it.format(i & 31, "day"),
      formatToParts: (it, i) => it.formatToParts(i & 31, "day"),
    },
  ],
  Segmenter: [
    { granularity: "word" },
    {
      "segment 75 letters": (it) => count(it.segment(sentence)),
      containing: (it, i) => it.segment(sentence).containing(i & 63),
    },
  ],
};

const shuffled = (list) =>
  Array.from({ length: 2000 }, (_, i) => `${list[i & 7]} ${(i * 7919) % 2003}`);
const [names, accentedNames] = [shuffled(words), shuffled(accented)];
const sorting = (list, options) => {
  const { compare } = new Intl.Collator("de", options);
  return () => list.toSorted(compare);
};
const zones = Intl.supportedValuesOf("timeZone");
const hebrew = new Intl.DateTimeFormat("en", { calendar: "hebrew", dateStyle: "long" });
const graphemes = new Intl.Segmenter("en");
const cases = {
  localeCompare: (i) => words[i & 7].localeCompare(words[(i >> 3) & 7]),
  "localeCompare accents": (i) => accented[i & 7].localeCompare(accented[(i >> 3) & 7], "sv"),
  "localeCompare options": (i) => words[i & 7].localeCompare("a9", "en", { numeric: true }),
  "Number toLocaleString": (i) => amount(i).toLocaleString(),
  "Number toLocaleString options": (i) => amount(i).toLocaleString("de", classes.NumberFormat[0]),
  "Date toLocaleString": (i) => new Date(day(i)).toLocaleString(),
  "Date toLocaleString options": (i) => new Date(day(i)).toLocaleString("de", { month: "long" }),
  toLocaleUpperCase: (i) => accented[i & 7].toLocaleUpperCase("tr"),
  "sort 2,000 names": sorting(names),
  "sort 2,000 names, accents": sorting(accentedNames),
  "sort 2,000 names, numeric": sorting(names, { numeric: true }),
  "Date toLocaleString, each zone": (i) =>
    new Date(day(i)).toLocaleString("en", { timeZone: zones[i % zones.length] }),
  "DateTimeFormat format, Hebrew": (i) => hebrew.format(day(i * 24)),
  getCanonicalLocales: () => Intl.getCanonicalLocales(locales),
  "Segmenter graphemes": () => count(graphemes.segment(emoji)),
};
for (const [name, [options, methods]] of Object.entries(classes)) {
  cases[`new ${name}`] = (i) => new Intl[name](locales[i % locales.length], options);
  const instance = new Intl[name]("en-US", options);
  for (const [method, call] of Object.entries(methods)) {
    cases[`${name} ${method}`] = (i) => call(instance, i);
  }
}

// The best of several short rounds.
function measure(operation) {
  let rounds = 2;
  let best = Infinity;
  for (let timed = 0; timed < 8; ) {
    const start = performance.now();
    for (let i = 0; i < rounds; i++) globalThis.result = operation(i);
    const elapsed = performance.now() - start;
    if (elapsed < 2) {
      rounds *= 2;
    } else {
      best = Math.min(best, (elapsed * 1e6) / rounds);
      timed++;
    }
  }
  return best;
}

const wanted = process.argv.slice(2);
const results = {};
for (const [name, operation] of Object.entries(cases)) {
  if (wanted.length === 0 || wanted.some((part) => name.includes(part))) {
    results[name] = measure(operation);
  }
}
console.log(JSON.stringify(results));
