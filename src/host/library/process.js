// `process`, and how it ends. What is rarely used is in internal/process.
"use strict";

const EventEmitter = require("events");
const { defineLazily, forwardTo } = require("internal/lazy");
const system = native.process;

const checks = () => require("internal/checks");

// Packages choose what to use by Node's name and version, and many refuse to run without them.
const nodeVersion = "24.0.0";

// No class, since jest calls it on a copy.
const Process = function process() {
  EventEmitter.call(this);
};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
const process = Object.defineProperty(new Process(), Symbol.toStringTag, {
  value: "process",
  writable: true,
  configurable: true,
});

let exitCode;
Object.defineProperty(process, "exitCode", {
  enumerable: true,
  get: () => exitCode,
  set(given) {
    const isNumeral = typeof given === "string" && given !== "" && !Number.isNaN(Number(given));
    const code = isNumeral ? Number(given) : (given ?? undefined);
    if (code !== undefined && !Number.isSafeInteger(code)) {
      checks().checkInteger("code", code, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
    }
    exitCode = code;
  },
});

// Returns the status, which a listener may have changed.
function announceExit(status, defaultStatus) {
  if (status !== undefined && status !== null) process.exitCode = status;
  if (!process._exiting) {
    process._exiting = true;
    process.emit("exit", exitCode ?? defaultStatus);
  }
  return (exitCode ?? defaultStatus) | 0;
}

function hrtime([earlierSeconds, earlierNanoseconds] = [0, 0]) {
  const elapsed =
    hrtime.bigint() - BigInt(earlierSeconds) * 1_000_000_000n - BigInt(earlierNanoseconds);
  return [Number(elapsed / 1_000_000_000n), Number(elapsed % 1_000_000_000n)];
}
hrtime.bigint = () => BigInt(system.nanoseconds());

// One count has all that scripts allocate, so nothing is left to count beside the heap.
function memoryUsage() {
  const used = native.heapBytes();
  return {
    rss: system.residentBytes(),
    heapTotal: used,
    heapUsed: used,
    external: 0,
    arrayBuffers: 0,
  };
}
memoryUsage.rss = () => system.residentBytes();

const [systemName, machine] = system.system();
const rareNames =
  "abort availableMemory binding chdir constrainedMemory cpuUsage dlopen getBuiltinModule getegid " +
  "geteuid getgid getgroups getuid loadEnvFile openStdin ref resourceUsage umask unref";
let captureException = null;

Object.assign(process, {
  title: "hunch",
  version: `v${nodeVersion}`,
  versions: { hunch: system.version, node: nodeVersion, napi: "10" },
  release: { name: "node" },
  features: { require_module: true, typescript: false, inspector: false, tls: false, uv: true },
  config: { variables: {} },
  platform: systemName.toLowerCase(),
  arch: { x86_64: "x64", aarch64: "arm64" }[machine] ?? machine,
  pid: system.pid,
  execPath: system.executable(),
  execArgv: [],
  argv0: native.program,
  allowedNodeEnvironmentFlags: new Set(),
  _exiting: false,
  hrtime,
  memoryUsage,
  uptime: () => native.now() / 1000,
  cwd() {
    const path = system.cwd();
    return typeof path === "string" ? path : require("internal/system").check(path, "uv_cwd");
  },
  exit: (status) => process.reallyExit(announceExit(status, 0)),
  reallyExit: (status) => system.exit(status | 0),
  nextTick(callback, ...values) {
    if (typeof callback !== "function") checks().checkFunction("callback", callback);
    native.addTick(values.length === 0 ? callback : () => callback(...values));
  },
  setUncaughtExceptionCaptureCallback(callback) {
    if (callback !== null && checks().checkFunction("fn", callback) && captureException) {
      const message = "A function that captures uncaught exceptions is already set";
      throw checks().coded(Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", message);
    }
    captureException = callback;
  },
  hasUncaughtExceptionCaptureCallback: () => captureException !== null,
  ...forwardTo("internal/process/signals", ["kill"]),
  ...forwardTo("internal/process/warnings", ["emitWarning"]),
  ...forwardTo("internal/process/state", rareNames.split(" ")),
});
process.argv = [process.execPath, ...native.arguments];
Object.defineProperty(process, "ppid", { get: () => system.parent(), enumerable: true });
defineLazily(process, "env", () => require("internal/environment"));
["stdin", "stdout", "stderr"].forEach((name, descriptor) => {
  defineLazily(process, name, () => require("internal/process/streams")(descriptor));
});

// Programs silence warnings by removing this.
process.on("warning", (warning) => require("internal/process/warnings").print(warning));

// A signal is caught for as long as it has a listener.
const isSignal = (name) => typeof name === "string" && name.startsWith("SIG");
process.on("newListener", (name) => {
  if (isSignal(name)) require("internal/process/signals").startCatching(name);
});
process.on("removeListener", (name) => {
  if (isSignal(name) && process.listenerCount(name) === 0) {
    require("internal/process/signals").stopCatching(name);
  }
});

function handleException(error, origin) {
  process.emit("uncaughtExceptionMonitor", error, origin);
  if (captureException === null) return process.emit("uncaughtException", error, origin);
  captureException(error);
  return true;
}

// Those that return a boolean say whether a listener has dealt with it.
Object.assign(native.hooks, {
  exit: announceExit,
  beforeExit: () => process.emit("beforeExit", exitCode ?? 0),
  exception: (error) => handleException(error, "uncaughtException"),
  rejection(reason, promise) {
    if (process.listenerCount("rejectionHandled") > 0)
      require("internal/process/rejections")(promise);
    if (process.emit("unhandledRejection", reason, promise)) return true;
    const shown = () => `A promise was rejected with ${require("web/inspect").inspect(reason)}`;
    const error =
      reason instanceof Error ? reason : checks().coded(Error, "ERR_UNHANDLED_REJECTION", shown());
    return handleException(error, "unhandledRejection");
  },
});

// Streams need this object, and may do so before this module has finished.
native.hooks.process = process;
if (system.variable("NODE_CHANNEL_FD") !== undefined) {
  require("internal/child/channel").connectToParent(process);
}

module.exports = process;
