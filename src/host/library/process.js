// `process`.
"use strict";

const EventEmitter = require("events");
const { checkType, checkInteger, coded } = require("internal/errors");
const system = native.process;

const process = new (class process extends EventEmitter {
  get [Symbol.toStringTag]() {
    return "process";
  }
})();

function defineLazily(name, compute) {
  const set = (value) => Object.defineProperty(process, name, { value, writable: true });
  const get = () => set(compute())[name];
  Object.defineProperty(process, name, { get, set, enumerable: true, configurable: true });
}

function createEnvironment() {
  const pairs = system.environment().map((entry) => /^(.*?)(?:=(.*))?$/s.exec(entry).slice(1));
  return new Proxy(Object.fromEntries(pairs), {
    set: (variables, name, value) => Reflect.set(variables, name, `${value}`),
  });
}

class WriteStream extends EventEmitter {
  writable = true;

  constructor(descriptor) {
    super();
    this.fd = descriptor;
    const size = system.terminalSize(descriptor);
    if (size) Object.assign(this, { isTTY: true, columns: size[0], rows: size[1] });
  }

  write(chunk, encoding, callback = encoding) {
    const isEncoded = typeof chunk === "string" && typeof encoding === "string";
    if (!ArrayBuffer.isView(chunk)) checkType("chunk", "string", chunk);
    system.write(
      this.fd,
      isEncoded ? require("internal/encodings").findEncoding(encoding).encode(chunk) : chunk,
    );
    if (typeof callback === "function") process.nextTick(callback);
    return true;
  }

  end(chunk = "", ...rest) {
    if (typeof chunk === "function") this.write("", chunk);
    else this.write(chunk, ...rest);
    return this;
  }
}

let isExiting = false;

// Returns the status, which a listener may have changed.
function announceExit(status, defaultStatus) {
  if (status !== undefined && status !== null) process.exitCode = status;
  const current = () => Number(process.exitCode ?? defaultStatus) | 0;
  if (!isExiting) {
    isExiting = true;
    process.emit("exit", current());
  }
  return current();
}

function hrtime([earlierSeconds, earlierNanoseconds] = [0, 0]) {
  const elapsed =
    hrtime.bigint() - BigInt(earlierSeconds) * 1_000_000_000n - BigInt(earlierNanoseconds);
  return [Number(elapsed / 1_000_000_000n), Number(elapsed % 1_000_000_000n)];
}
hrtime.bigint = () => BigInt(system.nanoseconds());

const [systemName, machine] = system.system();

Object.assign(process, {
  title: "hunch",
  version: `v${system.version}`,
  versions: { hunch: system.version },
  release: { name: "hunch" },
  platform: systemName.toLowerCase(),
  arch: { x86_64: "x64", aarch64: "arm64" }[machine] ?? machine,
  pid: system.pid,
  execPath: system.executable(),
  execArgv: [],
  argv0: native.program,
  exitCode: undefined,
  hrtime,
  cwd: () => system.cwd(),
  uptime: () => native.now() / 1000,
  chdir(folder) {
    require("internal/system").call("chdir", [folder]);
  },
  exit(status) {
    if (status !== undefined && status !== null)
      checkInteger("code", Number(status), -(2 ** 31), 2 ** 31 - 1);
    system.exit(announceExit(status, 0));
  },
  nextTick(callback, ...values) {
    checkType("callback", "function", callback);
    native.addTick(() => callback(...values));
  },
  memoryUsage() {
    const used = native.heapBytes();
    return { rss: system.residentBytes(), heapTotal: used, heapUsed: used };
  },
  emitWarning(warning, type) {
    const name = (typeof type === "string" ? type : type?.type) ?? "Warning";
    const error = warning instanceof Error ? warning : Object.assign(new Error(warning), { name });
    process.nextTick(() => {
      process.stderr.write(`${error.name}: ${error.message}\n`);
      process.emit("warning", error);
    });
  },
});
process.argv = [process.execPath, ...native.arguments];
defineLazily("env", createEnvironment);
defineLazily("stdin", () => require("internal/standard-input"));
const streams = (native.hooks.streams = []);
defineLazily("stdout", () => (streams[1] = new WriteStream(1)));
defineLazily("stderr", () => (streams[2] = new WriteStream(2)));

// Those that return a boolean say whether a listener has dealt with it.
Object.assign(native.hooks, {
  exit: announceExit,
  beforeExit: () => process.emit("beforeExit", process.exitCode ?? 0),
  exception: (error) => process.emit("uncaughtException", error, "uncaughtException"),
  rejection(reason, promise) {
    if (process.emit("unhandledRejection", reason, promise)) return true;
    const shown = () =>
      `A promise was rejected with ${require("web/inspect").inspect(reason)}`;
    const error =
      reason instanceof Error ? reason : coded(Error, "ERR_UNHANDLED_REJECTION", shown());
    return process.emit("uncaughtException", error, "unhandledRejection");
  },
});

module.exports = process;
