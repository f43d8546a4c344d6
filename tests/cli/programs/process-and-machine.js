const os = require("node:os");
const { Writable } = require("node:stream");

process.env.STAGE = 1;
const heir = Object.create(process.env);
heir.STAGE = "test";
console.log(process.env.STAGE, heir.STAGE, delete process.env.STAGE, "STAGE" in process.env);
process.env.TMPDIR = "/somewhere/";
console.log(os.tmpdir(), os.EOL, os.constants.signals.SIGTERM, os.constants.errno.ENOENT);
console.log(
  os.cpus().length > 0,
  os.totalmem() > os.freemem(),
  os.userInfo().uid === process.geteuid(),
);

for (const code of ["ENOENT", new Error(), 0.5, "0"]) {
  try {
    process.exitCode = code;
    console.log(process.exitCode);
  } catch (error) {
    console.log(error.code);
  }
}
process.umask(0o027);
console.log(
  process.umask().toString(8),
  process.cpuUsage().user >= 0,
  process.getBuiltinModule("os") === os,
);

process.stdout.write("plain\n");
console.log(
  process.stdout instanceof Writable,
  process.stdout.isTTY,
  require("node:tty").isatty(1),
);
process.stdout.write("6865780a", "hex");

const waiting = setTimeout(() => {}, 1e8);
process.once("SIGUSR2", (name) => {
  clearTimeout(waiting);
  throw name;
});
process.on("uncaughtExceptionMonitor", (error, origin) => console.log(error, origin));
process.on("uncaughtException", (error) => console.log("taken", error));
process.kill(process.pid, "SIGUSR2");
