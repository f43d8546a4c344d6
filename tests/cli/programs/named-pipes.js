// Asynchronous calls on pipes wait as they would on a thread, and never hold up the program.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { text } = require("node:stream/consumers");
const { setTimeout: sleep } = require("node:timers/promises");
const { promisify } = require("node:util");

const [open, write] = [fs.open, fs.write].map(promisify);
const large = Buffer.alloc(1_000_000, "x");

async function openingWaitsForTheOtherEnd() {
  let isOpen = false;
  const reading = open("pipe", "r").finally(() => (isOpen = true));
  await sleep(20);
  console.log("open without a writer:", isOpen);
  const child = spawn("sh", ["-c", "exec >pipe; sleep 0.05; echo late"]);
  const descriptor = await reading;
  console.log("a read then waits:", fs.readSync(descriptor, Buffer.alloc(10)));
  await once(child, "close");
  fs.closeSync(descriptor);
}

async function aWriteTakesAll() {
  const reading = fs.promises.readFile("pipe");
  const handle = await fs.promises.open("pipe", "w");
  console.log("written:", (await handle.write(large)).bytesWritten);
  await handle.close();
  console.log("read:", (await reading).length);
}

// The child stops reading whenever its own output is not read.
async function feedingAChild() {
  const child = spawn("cat", ["pipe"]);
  const output = text(child.stdout);
  const descriptor = fs.openSync("pipe", "w");
  console.log("fed:", (await write(descriptor, large)).bytesWritten);
  await promisify(fs.writeFile)(descriptor, large);
  fs.closeSync(descriptor);
  console.log("came back:", (await output).length);
}

(async () => {
  execFileSync("mkfifo", ["pipe"]);
  for (const part of [openingWaitsForTheOtherEnd, aWriteTakesAll, feedingAChild]) await part();
})();
