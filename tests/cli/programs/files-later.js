const fs = require("node:fs");
const promises = require("node:fs/promises");
const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const { pipeline } = require("node:stream/promises");
const { text } = require("node:stream/consumers");
const { promisify } = require("node:util");

process.chdir(fs.mkdtempSync("later-"));
const codeOf = (promise) =>
  promise.then(
    () => "no failure",
    (error) => error.code,
  );
const call = (name, ...values) => new Promise((done) => fs[name](...values, (...all) => done(all)));

async function callbacks() {
  console.log(await call("writeFile", "a", "größe"), await call("readFile", "a", "latin1"));
  console.log((await call("stat", "none"))[0].message, await call("exists", "a"));
  const [, file] = await call("open", "a", "r+");
  console.log(await call("write", file, "G"), await call("read", file, Buffer.alloc(2), 0, 2, 0));
  console.log({ ...(await promisify(fs.read)(file, Buffer.alloc(1), 0, 1, 1)) });
  console.log(await call("close", file), (await call("close", file))[0].code);
  console.log(await codeOf(call("mkdir", 5)), await codeOf(call("readFile", "a", { flag: "q" })));
  await new Promise((done) => {
    fs.stat("a", () => {
      setTimeout(() => done(console.log("timer")));
      setImmediate(() => console.log("immediate"));
    });
  });
}

async function handles() {
  await promises.writeFile("b", ["one\n", Buffer.from("two\r\n")]);
  const handle = await promises.open("b", "a+");
  await promises.appendFile(handle, "three");
  console.log(
    (await handle.stat()).size,
    (await handle.read(Buffer.alloc(3), { position: 4 })).buffer,
  );
  console.log(await Array.fromAsync(handle.readLines({ start: 0 })));
  await handle.close();
  console.log(handle.fd, await codeOf(handle.stat()), await codeOf(promises.rm("none")));
  const signal = { aborted: true, addEventListener() {}, removeEventListener() {} };
  console.log(await codeOf(promises.writeFile("b", "", { signal })), fs.statSync("b").size);
}

async function streams() {
  const large = "0123456789".repeat(150_000);
  await promises.writeFile("large", large);
  const output = fs.createWriteStream("copy", { flush: true });
  await pipeline(fs.createReadStream("large"), output);
  console.log(
    output.bytesWritten,
    output.closed,
    (await promises.readFile("copy", "utf8")) === large,
  );
  await once(fs.createWriteStream("copy", { flags: "r+", start: 2 }).end("ab"), "close");
  console.log(await text(fs.createReadStream("copy", { start: 1, end: 4, highWaterMark: 3 })));
  console.log(
    await codeOf(text(fs.createReadStream("none"))),
    await codeOf(text(fs.createReadStream("."))),
  );
  console.log(await codeOf(pipeline(["x"], fs.createWriteStream("/dev/full"))));
}

// Both ends are in this process, so neither may block it.
async function namedPipe() {
  execFileSync("mkfifo", ["pipe"]);
  const reading = promises.readFile("pipe");
  await promises.writeFile("pipe", Buffer.alloc(300_000));
  console.log((await reading).length);
}

async function trees() {
  fs.mkdirSync("tree/inner/.hidden", { recursive: true });
  for (const name of ["a.js", "b.txt", "inner/c.js", "inner/.hidden/d.js"])
    fs.writeFileSync(`tree/${name}`, name);
  fs.symlinkSync("a.js", "tree/link");
  fs.utimesSync("tree/a.js", 1, 2);
  const filter = async (path) => !path.endsWith(".txt");
  await promises.cp("tree", "new/tree", {
    recursive: true,
    filter,
    preserveTimestamps: true,
    verbatimSymlinks: true,
  });
  console.log(
    fs.readdirSync("new/tree"),
    fs.readlinkSync("new/tree/link"),
    fs.statSync("new/tree/a.js").mtimeMs,
  );
  console.log(await codeOf(promises.cp("tree", "other")));
  console.log(await codeOf(promises.cp("tree", "tree/inner/again", { recursive: true })));
  console.log(await codeOf(promises.cp("a", "tree/a.js", { force: false, errorOnExist: true })));
  fs.cpSync("a", "tree/a.js", { force: false });
  fs.cpSync("a", "tree/b.txt");
  console.log(fs.readFileSync("tree/a.js", "utf8"), fs.readFileSync("tree/b.txt", "utf8"));

  console.log(
    fs.globSync("**/*.js", { cwd: "tree" }).sort(),
    fs.globSync("tree/*.{js,txt}").sort(),
  );
  console.log((await Array.fromAsync(promises.glob("tree/**", { exclude: ["**/*.js"] }))).sort());
  const names = await Array.fromAsync(await promises.opendir("tree"), (entry) => entry.name);
  console.log(names.sort());
}

async function watching() {
  const watcher = fs.watch("tree", { recursive: true });
  const seen = new Promise((done) =>
    watcher.on("change", (type, name) => name === "inner/new" && done(name)),
  );
  fs.writeFileSync("tree/inner/new", "");
  console.log(await seen);
  watcher.close();

  const growing = setInterval(() => fs.appendFileSync("a", "+"), 5);
  const [now, before] = await new Promise((done) =>
    fs.watchFile("a", { interval: 5 }, (...both) => done(both)),
  );
  clearInterval(growing);
  fs.unwatchFile("a");
  console.log(now.size > before.size);
}

(async () => {
  for (const part of [callbacks, handles, streams, namedPipe, trees, watching]) await part();
})();
