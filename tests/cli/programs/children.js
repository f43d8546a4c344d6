const children = require("node:child_process");
const { once } = require("node:events");
const { text } = require("node:stream/consumers");
const { promisify } = require("node:util");

const pick = (object, names) => names.split(" ").map((name) => object[name]);
function failureOf(action) {
  try {
    return action();
  } catch (error) {
    return error;
  }
}

function synchronous() {
  const { spawnSync, execSync, execFileSync } = children;
  const input = "x".repeat(500_000);
  console.log(spawnSync("cat", { input, encoding: "utf8" }).stdout === input);
  console.log(pick(spawnSync("sh", ["-c", "echo a; echo b >&2; exit 3"]), "status signal output"));
  console.log(execSync("echo $WORD; pwd", { cwd: "/", env: { WORD: "a b" }, encoding: "utf8" }));
  console.log(`${execFileSync("echo", ["$HOME", "*"])}`);
  console.log(
    pick(
      failureOf(() => execSync("echo no >&2; exit 2", { stdio: "pipe" })),
      "status message",
    ),
  );
  console.log(pick(spawnSync("no-such-program", ["a"]).error, "code syscall spawnargs"));
  const slow = spawnSync("sleep", ["100"], { timeout: 10, killSignal: "SIGKILL" });
  console.log(slow.error.code, slow.signal, spawnSync("yes", { maxBuffer: 10 }).error.code);
  console.log(failureOf(() => spawnSync("true", { timeout: "1" })).code !== undefined);
  process.env.INHERITED = 1;
  execSync("echo $INHERITED", { stdio: "inherit" });
}

async function asynchronous() {
  const { spawn, exec, execFile, fork } = children;
  const first = spawn("cat");
  const second = spawn("wc", ["-c"], { stdio: [first.stdout, "pipe", "inherit"] });
  first.stdin.end(Buffer.alloc(1_000_000));
  console.log(await Promise.all([text(second.stdout), once(second, "close")]));

  const sleeper = spawn("sleep", ["100"]);
  await once(sleeper, "spawn");
  console.log(sleeper.kill("SIGINT"), await once(sleeper, "close"), sleeper.kill());
  console.log((await once(spawn("no-such-program"), "error"))[0].message);

  console.log(await promisify(exec)("echo a; echo b >&2"));
  console.log(
    pick(await promisify(exec)("echo a; exit 4").catch((error) => error), "code cmd stdout killed"),
  );
  console.log(
    pick(await promisify(execFile)("yes", { maxBuffer: 4 }).catch((error) => error), "code stdout"),
  );
  console.log(
    pick(
      await promisify(execFile)("sleep", ["100"], { timeout: 10 }).catch((error) => error),
      "killed signal",
    ),
  );

  const child = fork(__filename, ["child"]);
  child.send({ text: "größe".repeat(100_000) });
  console.log((await once(child, "message"))[0]);
  child.disconnect();
  console.log(await once(child, "exit"), child.connected);
}

if (process.argv[2] === "child") {
  process.on("message", (message) =>
    process.send([message.text.length, process.env.NODE_CHANNEL_FD]),
  );
} else {
  synchronous();
  asynchronous();
}
