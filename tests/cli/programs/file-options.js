const fs = require("node:fs");

process.chdir(fs.mkdtempSync("options-"));
const modeOf = (path) => (fs.statSync(path).mode & 0o777).toString(8);
function show(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, error.code, error.syscall);
  }
}

// A wrong option changes nothing.
fs.mkdirSync("kept");
fs.writeFileSync("kept/file", "old", { mode: 0o600 });
fs.writeFileSync("new", "new");
show("rm", () => fs.rmSync("kept", { recursive: "false" }));
show("copy", () => fs.copyFileSync("new", "kept/file", { overwrite: false }));
show("write", () => fs.writeFileSync("kept/file", "new", true));
show("encoding", () => fs.writeFileSync("kept/file", "new", "utf-9"));
show("flush", () => fs.writeFileSync("kept/file", "new", { flush: "yes" }));
show("flags", () => fs.writeFileSync("kept/file", "new", { flag: "q" }));
show("chmod", () => fs.chmodSync("kept/file", "0o755"));
show("truncate", () => fs.truncateSync("kept/file", "1"));
show("mkdir", () => fs.mkdirSync("a/b", { recursive: 1 }));
show("symlink", () => fs.symlinkSync("a", "b", "soft"));
show("exclusive", () => fs.openSync("kept/file", "xw"));
fs.symlinkSync("kept/file", "link");
const { O_WRONLY, O_TRUNC, O_NOFOLLOW, S_IRUSR, S_IWUSR, S_IRGRP } = fs.constants;
show("no follow", () => fs.openSync("link", O_WRONLY | O_TRUNC | O_NOFOLLOW));
fs.copyFileSync("kept/file", "link");
console.log(fs.readFileSync("kept/file", "utf8"), modeOf("kept/file"), fs.readdirSync("."));

show("sync", () => fs.appendFileSync("/dev/null", "data", { flush: true }));
fs.chmodSync("new", S_IRUSR | S_IWUSR | S_IRGRP);
fs.copyFileSync("new", "kept/file");
console.log(modeOf("kept/file"));

// The system says what a path means.
console.log(fs.mkdirSync("real/inner/", { recursive: true }));
console.log(fs.mkdirSync("real/inner", { recursive: true }));
fs.symlinkSync("real/inner", "inner");
fs.mkdirSync("inner/../out", { recursive: true });
fs.writeFileSync("inner/é", "data");
show("through a file", () => fs.mkdirSync("new/a/b", { recursive: true }));
show("onto a file", () => fs.mkdirSync("new", { recursive: true }));
console.log(fs.readdirSync(".", { recursive: true }).sort());
const entries = fs.readdirSync("real", { recursive: true, withFileTypes: true });
console.log(entries.map((entry) => `${entry.parentPath} ${entry.name} ${entry.isFile()}`).sort());

// Names are bytes.
console.log(fs.readdirSync("inner", "hex"), fs.readlinkSync("inner", "buffer"));
const [first, second] = ["inner/\xe9", "inner/\xe8"].map((name) => Buffer.from(name, "latin1"));
fs.writeFileSync(first, "first");
fs.writeFileSync(second, "second");
console.log(fs.readFileSync(first, "latin1"), fs.readdirSync("inner", "buffer"));
fs.rmSync("inner", { recursive: true });
console.log(fs.existsSync("real/inner"));
fs.rmSync("real", { recursive: true });

fs.utimesSync("new", new Date(1000), 2.5);
const [plain, big] = [fs.statSync("new"), fs.statSync("new", { bigint: true })];
console.log(plain.atimeMs, plain.mtime, plain.birthtime instanceof Date, plain.isFile());
console.log(big.size, big.mtimeNs, big.mtimeMs, big.mtime, big.isFile());
fs.linkSync("new", "twin");
console.log(fs.lstatSync("twin").nlink, fs.statfsSync(".").bsize > 0);

const file = fs.openSync("parts", "w+");
console.log(fs.writevSync(file, [Buffer.from("ab"), new Uint16Array([0x6463])]));
const parts = [Buffer.alloc(1), Buffer.alloc(4)];
console.log(fs.readvSync(file, parts, 1), parts);
fs.closeSync(file);
show("closed", () => fs.fstatSync(file));
