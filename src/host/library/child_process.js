// node:child_process.
"use strict";

const { coded, checkArray, readFlag } = require("internal/checks");
const { ChildProcess, launch } = require("internal/child/child-process");
const { splitArguments, readPlan, readMaxBuffer } = require("internal/child/plan");
const { forwardTo } = require("internal/lazy");
const { toPath, toText } = require("internal/system");

const spawn = (command, args, options) =>
  new ChildProcess()[launch](readPlan(command, args, options));

function fork(path, givenArguments, givenOptions) {
  const process = require("process");
  const [args, options] = splitArguments(givenArguments, givenOptions);
  const { execPath = process.execPath, execArgv = process.execArgv } = options;
  const given = options.stdio ?? (readFlag(options, "silent") ? "pipe" : "inherit");
  const stdio = typeof given === "string" ? [given, given, given, "ipc"] : given;
  if (!checkArray("options.stdio", stdio).includes("ipc")) {
    throw coded(
      Error,
      "ERR_CHILD_PROCESS_IPC_REQUIRED",
      "Forked processes must have an IPC channel",
    );
  }
  const words = [...execArgv, toText(toPath(path, "modulePath")), ...args];
  return spawn(execPath, words, { ...options, stdio, shell: false });
}

// Returns the function that gives all that the stream has had, up to the limit.
function collect(stream, encoding, limit, onOverflow) {
  const { Buffer } = require("buffer");
  const isText = Buffer.isEncoding(encoding);
  const parts = [];
  let size = 0;
  if (isText) stream?.setEncoding(encoding);
  stream?.on("data", (part) => {
    parts.push(typeof part === "string" ? Buffer.from(part, stream.readableEncoding) : part);
    if ((size += parts.at(-1).length) > limit) onOverflow();
  });
  return () => {
    const bytes = Buffer.concat(parts, Math.min(size, limit));
    const chosen = stream?.readableEncoding ?? (isText && encoding);
    return chosen ? bytes.toString(chosen) : bytes;
  };
}

function execFile(file, ...rest) {
  const callback = rest.find((value) => typeof value === "function");
  const [args, options] = splitArguments(...rest.filter((value) => value && value !== callback));
  const { encoding = "utf8", timeout } = options;
  const limit = readMaxBuffer(options);
  const plan = readPlan(file, args, { ...options, stdio: "pipe" });
  const child = new ChildProcess()[launch]({ ...plan, timeout: 0 });
  let failure;

  // Its own children may keep the pipes open.
  const stop = (error) => {
    failure ??= error;
    child.stdout?.destroy();
    child.stderr?.destroy();
    child.kill(plan.killSignal);
  };
  const alarm = timeout ? native.loop.setAlarm(() => stop(), native.now() + timeout) : 0;
  const outputs = ["stdout", "stderr"].map((name) => {
    const message = `${name} maxBuffer length exceeded`;
    const overflow = () => stop(coded(RangeError, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER", message));
    return collect(child[name], encoding, limit, overflow);
  });

  child.on("error", (error) => {
    failure ??= error;
    child.stdout?.destroy();
    child.stderr?.destroy();
  });
  child.on("close", (code, signal) => {
    native.loop.stop(alarm);
    const [stdout, stderr] = outputs.map((take) => take());
    const cmd = [file, ...args].join(" ");
    if (code !== 0) {
      failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), {
        code,
        killed: child.killed,
        signal,
      });
    }
    callback?.(failure ? Object.assign(failure, { cmd }) : null, stdout, stderr);
  });
  return child;
}

function exec(command, options, callback = options) {
  const given = typeof options === "function" ? {} : options;
  const done = typeof callback === "function" ? callback : undefined;
  return execFile(command, [], { ...given, shell: given?.shell || true }, done);
}

for (const run of [exec, execFile]) {
  const value = (...values) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    const settle = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: run(...values, settle) });
  };
  Object.defineProperty(run, Symbol.for("nodejs.util.promisify.custom"), { value });
}

module.exports = {
  ChildProcess,
  spawn,
  fork,
  exec,
  execFile,
  ...forwardTo("internal/child/synchronous", ["spawnSync", "execSync", "execFileSync"]),
};
