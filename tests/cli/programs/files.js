const fs = require("node:fs");

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.message, { ...error });
  }
}

fs.mkdirSync("a/b", { recursive: true });
fs.writeFileSync("a/b/one.txt", "größe");
fs.appendFileSync("a/b/one.txt", Buffer.from("!"));
fs.copyFileSync("a/b/one.txt", "a/two.txt");
fs.symlinkSync("two.txt", "a/link");
console.log(fs.readFileSync("a/link", "utf8"), fs.readFileSync("a/two.txt"), fs.readlinkSync("a/link"));
console.log(fs.readdirSync("a"), fs.readdirSync("a", { recursive: true }).sort());
console.log(fs.readdirSync("a", { withFileTypes: true }).map((entry) => [entry.name, entry.isDirectory(), entry.isSymbolicLink()]));
console.log(fs.statSync("a/link").size, fs.lstatSync("a/link").isFile(), fs.statSync("a").mtime instanceof Date);

const descriptor = fs.openSync("a/two.txt", "r+");
const bytes = Buffer.alloc(4);
console.log(fs.writeSync(descriptor, "G"), fs.readSync(descriptor, bytes, 1, 2, 0), bytes);
fs.closeSync(descriptor);
fs.writeSync(1, "in order\n");

fs.writeFileSync("a/log.txt", "1", { flag: null });
for (const flag of [undefined, null]) fs.appendFileSync("a/log.txt", "+", { flag });
console.log(fs.readFileSync("a/log.txt", "utf8"));

attempt(() => fs.readFileSync("missing"));
attempt(() => fs.renameSync("missing", "other"));
attempt(() => fs.mkdirSync("a"));
attempt(() => fs.writeFileSync("a/two.txt", "", { flag: "wx" }));
attempt(() => fs.statSync("missing", { throwIfNoEntry: false }));
fs.rmSync("a", { recursive: true });
fs.rmSync("a", { force: true });
console.log(fs.existsSync("a"), fs.existsSync("a\0"), fs.existsSync("."));
