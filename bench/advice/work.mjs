// Built-ins that are given much work. See cases.mjs.
const numbers = Array.from({ length: 2000 }, (_, i) => (i * 7919) % 2003);
const users = numbers.map((n) => ({ id: `user-${n}`, score: n % 97 }));
const crowd = Array(12).fill(users).flat();
const few = numbers.slice(0, 300);
const settings = JSON.stringify({ rates: few });
const article = users.map(({ id }) => id.toUpperCase()).join(" ");
const sum = (list, each) => list.reduce((total, item) => total + each(item), 0);

export const searching = {
  slow: () => sum(users, ({ id }) => users.find((user) => user.id === id).score), // built-in-work: `find` searches 2,000 items
  advised() {
    const byId = new Map(users.map((user) => [user.id, user]));
    return sum(users, ({ id }) => byId.get(id).score);
  },
};

export const visiting = {
  slow: () => numbers.map((n) => n / numbers.reduce((a, b) => a + b)), // built-in-work: goes through 2,000 items
  advised() {
    const total = numbers.reduce((a, b) => a + b);
    return numbers.map((n) => n / total);
  },
};

export const copying = {
  slow: () => numbers.reduce((all, n) => [...all, n], []), // built-in-work: this spread copies [\d,]+ items
  advised() {
    const all = [];
    for (const n of numbers) all.push(n);
    return all;
  },
};

export const moving = {
  slow() {
    const left = crowd.slice();
    for (let i = 0; i < left.length; i++) {
      if (left[i].score % 2 === 0) left.splice(i--, 1); // built-in-work: moves up to
    }
    return left;
  },
  advised: () => crowd.filter(({ score }) => score % 2 !== 0),
};

export const sorting = {
  slow() {
    const sorted = [];
    for (const n of few) {
      sorted.push(n);
      sorted.sort((a, b) => a - b); // built-in-work: `sort` sorts \d+ items
    }
    return sorted;
  },
  advised: () => few.toSorted((a, b) => a - b),
};

export const listingKeys = {
  slow() {
    const numbering = {};
    for (const { id } of users.slice(0, 600)) numbering[id] = Object.keys(numbering).length; // built-in-work: lists the keys of an object of \d+ keys
    return Object.values(numbering);
  },
  advised() {
    const numbering = new Map();
    for (const { id } of users.slice(0, 600)) numbering.set(id, numbering.size);
    return [...numbering.values()];
  },
};

export const serializing = {
  slow() {
    const log = [];
    let saved;
    for (const user of users.slice(0, 300)) {
      log.push(user);
      saved = JSON.stringify(log); // built-in-work: `JSON.stringify` serializes about \d+ values
    }
    return saved;
  },
  advised: () => JSON.stringify(users.slice(0, 300)),
};

export const parsing = {
  slow: () => sum(few, (n) => JSON.parse(settings).rates[n % 300]), // built-in-work: parses [\d,]+ characters.*the same text every time
  advised() {
    const { rates } = JSON.parse(settings);
    return sum(few, (n) => rates[n % 300]);
  },
};

export const changingText = {
  slow: () => sum(few, (n) => article.toLowerCase().charCodeAt(n)), // built-in-work: rewrites [\d,]+ characters
  advised() {
    const lower = article.toLowerCase();
    return sum(few, (n) => lower.charCodeAt(n));
  },
};

export const matching = {
  slow: () => sum(few, (n) => n * article.match(/\d{4}/g).length), // built-in-work: matches against [\d,]+ characters
  advised() {
    const count = article.match(/\d{4}/g).length;
    return sum(few, (n) => n * count);
  },
};

export const formatting = {
  slow: () => few.map((n) => n.toLocaleString("de", { style: "currency", currency: "EUR" })), // built-in-work: `toLocaleString` runs
  advised() {
    const euros = new Intl.NumberFormat("de", { style: "currency", currency: "EUR" });
    return few.map((n) => euros.format(n));
  },
};

export const makingFormatter = {
  slow: () => few.map((n) => new Intl.PluralRules("en", { type: "ordinal" }).select(n)), // built-in-work: `new Intl.PluralRules` runs
  advised() {
    const rules = new Intl.PluralRules("en", { type: "ordinal" });
    return few.map((n) => rules.select(n));
  },
};

let version = 0;
export const evaluating = {
  slow: () => sum(few, (n) => new Function(`return ${n} * 1.5 + 4; // ${version++}`)()), // built-in-work: `new Function` compiles
  advised: () => sum(few, new Function("n", "return n * 1.5 + 4;")),
};

export const deleting = {
  slow() {
    const open = {};
    for (let round = 0; round < 5; round++) {
      for (const { id } of users) open[id] = round;
      for (const { id } of users) delete open[id]; // built-in-work: `delete` runs
    }
    return Object.keys(open).length;
  },
  advised() {
    const open = new Map();
    for (let round = 0; round < 5; round++) {
      for (const { id } of users) open.set(id, round);
      for (const { id } of users) open.delete(id);
    }
    return open.size;
  },
};

const scattered = [];
for (const n of few) scattered[n * 200] = n;
const indexed = new Map(Object.entries(scattered));
export const walkingOverHoles = {
  slow: () => scattered.reduce((total, n) => total + n, 0), // built-in-work: nearly all of those are holes
  advised: () => sum([...indexed.values()], (n) => n),
};

export const readingClock = {
  slow: () => sum(numbers, (n) => (Date.now() > n ? n : 0)), // built-in-work: `Date.now` runs
  advised() {
    const now = Date.now();
    return sum(numbers, (n) => (now > n ? n : 0));
  },
};
