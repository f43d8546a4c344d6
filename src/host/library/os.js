// node:os.
"use strict";

const { defineLazily } = require("internal/lazy");
const { machine, process: system } = native;

const checks = () => require("internal/checks");
const check = (result, syscall) => require("internal/system").check(result, syscall);
const checkProcess = (id) => checks().checkInteger("pid", id, -(2 ** 31), 2 ** 31 - 1);

function tmpdir() {
  const path =
    ["TMPDIR", "TMP", "TEMP"].map((name) => system.variable(name)).find(Boolean) ?? "/tmp";
  return path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path;
}

function userInfo(options) {
  const [uid, gid, ...texts] = check(machine.user(), "uv_os_get_passwd");
  const encoding = options?.encoding ?? "utf8";
  const [username, homedir, shell] = texts.map((text) => {
    const bytes = require("buffer").Buffer.from(text);
    return encoding === "buffer" ? bytes : bytes.toString(encoding);
  });
  return { uid, gid, username, homedir, shell };
}

function cpus() {
  return machine.processors().map(([model, speed, [user, nice, sys, idle, irq]]) => ({
    model,
    speed,
    times: { user, nice, sys, idle, irq },
  }));
}

function networkInterfaces() {
  const interfaces = {};
  const rows = check(machine.interfaces(), "uv_interface_addresses");
  for (const [name, address, netmask, mac, internal, scopeid] of rows) {
    const isNew = address.includes(":");
    const bits = netmask
      .split(/[.:]/)
      .map((part) => parseInt(part || "0", isNew ? 16 : 10).toString(2));
    const cidr = `${address}/${bits.join("").replaceAll("0", "").length}`;
    const entry = { address, netmask, family: isNew ? "IPv6" : "IPv4", mac, internal, cidr };
    (interfaces[name] ??= []).push(isNew ? { ...entry, scopeid } : entry);
  }
  return interfaces;
}

function getPriority(id = 0) {
  const [status, priority] = machine.getPriority(checkProcess(id));
  check(status, "uv_os_getpriority");
  return priority;
}

function setPriority(...values) {
  const [id, priority] = values[1] === undefined ? [0, values[0]] : values;
  checks().checkInteger("priority", priority, -20, 19);
  check(machine.setPriority(checkProcess(id), priority), "uv_os_setpriority");
}

module.exports = {
  EOL: "\n",
  devNull: "/dev/null",
  arch: () => require("process").arch,
  platform: () => require("process").platform,
  type: () => system.system()[0],
  machine: () => system.system()[1],
  release: () => system.system()[2],
  version: () => system.system()[3],
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? "LE" : "BE"),
  hostname: () => machine.hostname(),
  homedir: () => system.variable("HOME") ?? userInfo().homedir,
  availableParallelism: () => machine.parallelism(),
  freemem: () => machine.memory()[0],
  totalmem: () => machine.memory()[1],
  loadavg: () => machine.loads(),
  uptime: () => machine.uptime(),
  tmpdir,
  userInfo,
  cpus,
  networkInterfaces,
  getPriority,
  setPriority,
};

defineLazily(module.exports, "constants", () => ({
  signals: Object.freeze({ __proto__: null, ...machine.signals() }),
  errno: { __proto__: null, ...machine.errors() },
  dlopen: {
    __proto__: null,
    RTLD_LAZY: 1,
    RTLD_NOW: 2,
    RTLD_GLOBAL: 256,
    RTLD_LOCAL: 0,
    RTLD_DEEPBIND: 8,
  },
  priority: {
    __proto__: null,
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  },
}));
