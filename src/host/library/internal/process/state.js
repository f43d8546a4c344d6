// The functions of `process` that read or change the state of the process, and the rarer ones.
"use strict";

const { absent } = require("internal/absent");
const { checkType, checkObject } = require("internal/checks");
const { toPath, check } = require("internal/system");
const process = require("process");
const system = native.process;

const usageNames = `userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize
  unsharedStackSize minorPageFault majorPageFault swappedOut fsRead fsWrite ipcSent ipcReceived
  signalsCount voluntaryContextSwitches involuntaryContextSwitches`.split(/\s+/);

function umask(mask) {
  const before = system.umask(
    mask === undefined ? 0o077 : require("internal/fs/arguments").toMode(mask),
  );
  if (mask === undefined) system.umask(before);
  return before;
}

function cpuUsage(earlier = { user: 0, system: 0 }) {
  const [userTime, systemTime] = system.resourceUsage();
  const since = (name, time) => time - checkType(`prevValue.${name}`, "number", earlier[name]);
  checkObject("prevValue", earlier);
  return { user: since("user", userTime), system: since("system", systemTime) };
}

// A variable that is set already stays as it is.
function loadEnvFile(path = ".env") {
  const variables = require("util").parseEnv(require("fs").readFileSync(path, "utf8"));
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
}

function getBuiltinModule(id) {
  const name = native.modules.libraryName(checkType("id", "string", id));
  return name ? require(name) : undefined;
}

const bindLazily = 1; // RTLD_LAZY

function dlopen(module, filename, flags = bindLazily) {
  checkObject("module", module);
  native.loadAddon(module, checkType("filename", "string", filename), flags);
}

module.exports = {
  dlopen,
  ...absent("process", "internal bindings of Node", "binding"),
  abort: () => system.abort(),
  chdir: (folder) => void check(system.chdir(toPath(folder, "directory")), "chdir", folder),
  umask,
  cpuUsage,
  resourceUsage: () =>
    Object.fromEntries(system.resourceUsage().map((count, i) => [usageNames[i], count])),
  availableMemory: () => native.machine.memory()[0],
  constrainedMemory: () => native.machine.memory()[2],
  getuid: () => system.identity()[0],
  geteuid: () => system.identity()[1],
  getgid: () => system.identity()[2],
  getegid: () => system.identity()[3],
  getgroups: () => [...new Set([...system.groups(), system.identity()[3]])],
  loadEnvFile,
  getBuiltinModule,
  openStdin: () => process.stdin.resume(),
  ref: (object) => void (object?.[Symbol.for("nodejs.ref")] ?? object?.ref)?.call(object),
  unref: (object) => void (object?.[Symbol.for("nodejs.unref")] ?? object?.unref)?.call(object),
};
