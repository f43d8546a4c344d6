// Time in the runtime, in libraries and in the script's own loops. See cases.mjs.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { runInThisContext } from "node:vm";

const numbers = Array.from({ length: 2000 }, (_, i) => (i * 7919) % 2003);
const cells = numbers.map((n) => (n % 5 ? "n/a" : `${n}`));
const sum = (list, each) => list.reduce((total, item) => total + each(item), 0);

export const backtracking = {
  slow: () => /^(\w+\s?)*$/.test("An uncommonly long day!"), // backtracking: backtracks
  advised: () => /^(\w+\s)*\w*$/.test("An uncommonly long day!"),
};

export const compilingPatterns = {
  slow: () => numbers.filter((n) => new RegExp(`^item-${n}-`).test("item-7-b")), // pattern-compilation: is made here [\d,]+ times, and compiled [\d,]+ times
  advised: () => numbers.filter((n) => "item-7-b".startsWith(`item-${n}-`)),
};

export const throwing = {
  slow() {
    const toNumber = (cell) => {
      if (cell === "n/a") throw new TypeError("not a number"); // exception: records the stack|unwound
      return Number(cell);
    };
    return sum(cells, (cell) => {
      try {
        return toNumber(cell);
      } catch {
        return 0;
      }
    });
  },
  advised() {
    const toNumber = (cell) => (cell === "n/a" ? undefined : Number(cell));
    return sum(cells, (cell) => toNumber(cell) ?? 0);
  },
};

export const failingCall = {
  slow: () =>
    sum(cells, (cell) => {
      try {
        return JSON.parse(cell); // exception: often throws
      } catch {
        return 0;
      }
    }),
  advised: () => sum(cells, (cell) => (/^\d+$/.test(cell) ? JSON.parse(cell) : 0)),
};

export const readingStacks = {
  slow: () => numbers.map(() => new Error("late")).map((error) => error.stack)[0].slice(0, 11), // exception: written out as text
  advised: () => numbers.map(() => new Error("late"))[0].stack.slice(0, 11),
};

export const flattening = {
  slow() {
    let log = "";
    for (const n of numbers) {
      log = `entry ${n} of the log\n` + log;
      if (log.startsWith("#")) break; // string-flattening: copied whole
    }
    return log;
  },
  advised() {
    const entries = numbers.map((n) => `entry ${n} of the log\n`);
    return entries.reverse().join("");
  },
};

export const allocating = {
  slow() {
    const points = [];
    for (let i = 0; i < 500_000; i++) points.push({ x: i, y: [i / 2] }); // allocation: garbage collector
    return points.at(-1).x + points.at(-1).y[0];
  },
  advised() {
    const [xs, ys] = [new Float64Array(500_000), new Float64Array(500_000)];
    for (let i = 0; i < 500_000; i++) [xs[i], ys[i]] = [i, i / 2];
    return xs.at(-1) + ys.at(-1);
  },
};

export const waiting = {
  async slow() {
    const replies = [];
    for (let i = 0; i < 10; i++) replies.push(await sleep(5, i)); // waiting: waits for this `await`
    return replies;
  },
  advised: () => Promise.all(Array.from({ length: 10 }, (_, i) => sleep(5, i))),
};

export const awaiting = {
  async slow() {
    let total = 0;
    for (const n of numbers) total += await n; // built-in-work: `await` runs
    return total;
  },
  advised: async () => sum(numbers, (n) => n),
};

export const callingLibrary = {
  slow: () => sum(numbers.slice(0, 200), () => readFileSync(import.meta.filename).length), // built-in-work: `readFileSync` runs
  advised: () => 200 * readFileSync(import.meta.filename).length,
};

export const readingEnvironment = {
  slow: () => sum(numbers, (n) => (process.env.NO_SUCH_SETTING ? 0 : n)), // generic-operation: in the environment
  advised() {
    const setting = process.env.NO_SUCH_SETTING;
    return sum(numbers, (n) => (setting ? 0 : n));
  },
};

// A package is whatever lies under node_modules.
const templates = runInThisContext(
  String.raw`({
    compile(text) {
      const parts = text.split(/[{}]/);
      return (data) => parts.map((part, i) => (i % 2 ? data[part] : part)).join("");
    },
    distinct(list) {
      const seen = [];
      for (const item of list) if (!seen.some((other) => other === item)) seen.push(item);
      return seen;
    },
  })`,
  { filename: "node_modules/templates/index.js" },
);
const letter = `${"Dear reader, ".repeat(200)}{n}`;

export const callingPackage = {
  slow: () => sum(numbers, (n) => templates.compile(letter)({ n }).length), // package: `templates.compile` of the package `templates` runs
  advised() {
    const render = templates.compile(letter);
    return sum(numbers, (n) => render({ n }).length);
  },
};

export const feedingPackage = {
  slow: () => templates.distinct(numbers), // package: `some` searches [\d,]+ items
  advised() {
    const pieces = Object.values(Object.groupBy(numbers, (n) => n % 40));
    const kept = new Set(pieces.flatMap((piece) => templates.distinct(piece)));
    return numbers.filter((n) => kept.delete(n));
  },
};

const tables = "Array.from({ length: 20000 }, (_, i) => i.toString(36))";
const filename = "node_modules/tables/index.js";
export const loadingPackage = {
  slow() {
    const names = runInThisContext(tables, { filename }); // loading: loads the package `tables`
    return sum(numbers, (n) => (n < 0 ? names[-n].length : n));
  },
  advised() {
    let names;
    return sum(numbers, (n) => (n < 0 ? (names ??= runInThisContext(tables, { filename }))[-n].length : n));
  },
};

export const recursing = {
  slow() {
    const ways = (n) => (n < 2 ? 1 : ways(n - 1) + ways(n - 2)); // computation: calls itself
    return ways(27);
  },
  advised() {
    const ways = [1, 1];
    for (let n = 2; n <= 27; n++) ways.push(ways[n - 1] + ways[n - 2]);
    return ways[27];
  },
};

const chain = numbers.slice(0, 200).reduce((next, value) => ({ value, next }), null);
export const delegating = {
  slow() {
    function* values(link) {
      yield link.value;
      if (link.next) yield* values(link.next); // computation: passes through all the generators
    }
    return [...values(chain)];
  },
  advised() {
    function* values(first) {
      for (const left = [first]; left.length > 0; ) {
        const link = left.pop();
        yield link.value;
        if (link.next) left.push(link.next);
      }
    }
    return [...values(chain)];
  },
};

export const nestingLoops = {
  slow() {
    let pairs = 0;
    // prettier-ignore
    for (const a of numbers) for (const b of numbers) if (a + b === 1000) pairs++; // computation: nested loops
    return pairs;
  },
  advised() {
    const present = new Set(numbers);
    return sum(numbers, (a) => (present.has(1000 - a) ? 1 : 0));
  },
};
