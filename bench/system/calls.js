// Times the shell's own functions, on small and large inputs: `ENGINE bench/system/calls.js`. Each
// row is the processor's time for one operation, in microseconds.
"use strict";

const { spawnSync, execFile } = require("node:child_process");
const EventEmitter = require("node:events");
const fs = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { pipeline } = require("node:stream/promises");
const { promisify } = require("node:util");

const folder = fs.mkdtempSync(path.join(tmpdir(), "calls-"));
process.chdir(folder);
fs.writeFileSync("small", "a line of text\n".repeat(100));
fs.writeFileSync("large", "a line of text\n".repeat(1_000_000));
fs.mkdirSync("tree");
for (let i = 0; i < 1000; i++) fs.writeFileSync(`tree/${i}.js`, `exports.value = ${i};`);
const emitter = new EventEmitter().on("event", () => {});
const ignore = () => {};

const chain = (schedule) => (count) =>
  new Promise((resolve) => {
    const step = () => (count-- > 0 ? schedule(step) : resolve());
    step();
  });
const repeat = (operation) => (count) => {
  for (let i = 0; i < count; i++) operation(i);
};
const awaitEach = (operation) => async (count) => {
  for (let i = 0; i < count; i++) await operation();
};

async function countLines() {
  let count = 0;
  const input = fs.createReadStream("large");
  for await (const line of readline.createInterface({ input })) count += line.length > 0;
  return count;
}

const cases = [
  ["require, first", 1000, repeat((i) => require(`${folder}/tree/${i}.js`))],
  ["require, again", 200_000, repeat(() => require(`${folder}/tree/0.js`))],
  ["require, built in", 200_000, repeat(() => require("node:path"))],
  ["emit", 2_000_000, repeat((i) => emitter.emit("event", i))],
  ["nextTick", 500_000, chain(process.nextTick)],
  ["setImmediate", 100_000, chain(setImmediate)],
  ["set and clear a timer", 500_000, repeat(() => clearTimeout(setTimeout(ignore, 100)))],
  ["path.join", 200_000, repeat(() => path.join("/a/b", "../c", "d.js"))],
  ["path.resolve", 200_000, repeat(() => path.resolve("c/d.js"))],
  ["path.dirname", 500_000, repeat(() => path.dirname("/a/b/c/d.js"))],
  ["process.env", 500_000, repeat(() => process.env.NODE_ENV)],
  ["hrtime", 200_000, repeat(() => process.hrtime())],
  ["statSync", 50_000, repeat(() => fs.statSync("small"))],
  ["statSync, missing", 50_000, repeat(() => fs.statSync("none", { throwIfNoEntry: false }))],
  ["readFileSync, small", 20_000, repeat(() => fs.readFileSync("small", "utf8"))],
  ["readFileSync, large", 10, repeat(() => fs.readFileSync("large", "utf8"))],
  ["readdirSync", 100, repeat(() => fs.readdirSync("tree", { withFileTypes: true }))],
  ["stat", 20_000, chain((done) => fs.stat("small", done))],
  ["promises.readFile", 10_000, awaitEach(() => fs.promises.readFile("small"))],
  [
    "streams",
    5,
    awaitEach(() => pipeline(fs.createReadStream("large"), fs.createWriteStream("copy"))),
  ],
  ["readline", 1, awaitEach(countLines)],
  ["spawnSync", 50, repeat(() => spawnSync("true"))],
  [
    "execFile, large",
    3,
    awaitEach(() => promisify(execFile)("cat", ["large"], { maxBuffer: 1e8 })),
  ],
];

(async () => {
  for (const [name, count, run] of cases) {
    const start = process.cpuUsage();
    await run(count);
    const { user, system } = process.cpuUsage(start);
    console.log(name.padEnd(24) + ((user + system) / count).toFixed(2).padStart(12));
  }
  fs.rmSync(folder, { recursive: true });
})();
