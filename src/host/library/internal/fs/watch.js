// Watching files: by the system's reports (`watch`), and by polling (`watchFile`).
"use strict";

const EventEmitter = require("events");
const { Buffer } = require("buffer");
const checks = require("internal/checks");
const { setInterval } = require("internal/timers");
const { toPath, toText, hasFailed, failure, check } = require("internal/system");
const { toOptions, encodeName, concatenate } = require("internal/fs/arguments");
const { UV_DIRENT_DIR } = require("internal/fs/constants");
const { scan } = require("internal/fs/names");
const { Stats, BigIntStats, typeOf } = require("internal/fs/stats");
const { realpathSync, statSync } = require("internal/fs/synchronous");
const { resolve, matchesGlob } = require("path");
const { checkCount, checkFunction, readFlag, readSignal, onAbort, wrongType } = checks;
const { loop } = native;

// From a glob, a regular expression, a function, or a list of those.
function toIgnorer(ignore = []) {
  const tests = [ignore].flat().map((rule) => {
    if (typeof rule === "function") return rule;
    if (rule instanceof RegExp) return (name) => name.search(rule) >= 0;
    if (typeof rule !== "string")
      throw wrongType("options.ignore", "a string, RegExp or function", rule);
    return (name) => matchesGlob(name, rule.includes("/") ? rule : `**/${rule}`);
  });
  return (name) => tests.some((test) => test(name));
}

// The system watches one folder at a time, so a recursive watcher has a source for each.
class FSWatcher extends EventEmitter {
  #sources = new Map(); // by the path below the root, as Latin-1; undefined once it is closed
  #root;
  #encoding;
  #isRecursive;
  #isIgnored;
  #keepsAlive;

  constructor(path, options) {
    super();
    this.#encoding = options.encoding || "utf8";
    this.#isRecursive = readFlag(options, "recursive") && typeOf("stat", path) === UV_DIRENT_DIR;
    this.#isIgnored = toIgnorer(options.ignore ?? undefined);
    this.#keepsAlive = readFlag(options, "persistent", true);
    const signal = readSignal(options);
    // The working directory may change before a new folder is watched.
    this.#root = this.#isRecursive ? realpathSync(path, "buffer") : path;
    try {
      this.#add(Buffer.alloc(0), false);
    } catch (error) {
      this.close();
      throw error;
    }
    this.once(
      "close",
      onAbort(signal, () => this.close()),
    );
  }

  #pathOf(relative) {
    return relative.length === 0 ? this.#root : concatenate(this.#root, "/", relative);
  }

  // What is in a new folder may have come before it was watched.
  #add(relative, isNew) {
    const path = this.#pathOf(relative);
    const below = (name) => (relative.length === 0 ? name : concatenate(relative, "/", name));
    const id = loop.watchPath(path, (status, isRenamed, name) => {
      if (hasFailed(status)) this.emit("error", failure(status, "watch", path));
      else this.#notice(isRenamed, below(Buffer.from(name, "hex")));
    });
    this.#sources.set(relative.toString("latin1"), check(id, "watch", path));
    loop.setKeepsAlive(id, this.#keepsAlive);
    if (!this.#isRecursive) return;
    scan(path, "buffer", (name, type) => {
      if (isNew) loop.post(() => this.#report(true, below(name)));
      if (type === UV_DIRENT_DIR) this.#add(below(name), isNew);
    });
  }

  #notice(isRenamed, relative) {
    if (isRenamed && this.#isRecursive) {
      const key = relative.toString("latin1");
      if (this.#sources.has(key)) this.#stopWhere((other) => `${other}/`.startsWith(`${key}/`));
      try {
        if (typeOf("lstat", this.#pathOf(relative)) === UV_DIRENT_DIR) this.#add(relative, true);
      } catch (error) {
        if (error?.code !== "ENOENT") this.emit("error", error);
      }
    }
    this.#report(isRenamed, relative);
  }

  #report(isRenamed, name) {
    if (this.#sources === undefined || this.#isIgnored(name.toString())) return;
    this.emit("change", isRenamed ? "rename" : "change", encodeName(name, this.#encoding));
  }

  #stopWhere(test) {
    for (const [key, id] of this.#sources) {
      if (test(key) && this.#sources.delete(key)) loop.stop(id);
    }
  }

  #setKeepsAlive(keepsAlive) {
    this.#keepsAlive = keepsAlive;
    this.#sources?.forEach((id) => loop.setKeepsAlive(id, keepsAlive));
    return this;
  }

  close() {
    if (this.#sources === undefined) return;
    this.#stopWhere(() => true);
    this.#sources = undefined;
    native.addTick(() => this.emit("close"));
  }

  ref() {
    return this.#setKeepsAlive(true);
  }

  unref() {
    return this.#setKeepsAlive(false);
  }
}

function watch(path, options, listener = options) {
  const watcher = new FSWatcher(toPath(path, "filename"), toOptions(options));
  return typeof listener === "function" ? watcher.on("change", listener) : watcher;
}

// `watch` of node:fs/promises.
async function* iterateChanges(path, givenOptions) {
  const options = toOptions(givenOptions);
  const { maxQueue = 2048, overflow = "ignore", signal } = options;
  checkCount("options.maxQueue", maxQueue);
  if (!["ignore", "error"].includes(overflow))
    throw checks.invalidValue("options.overflow", overflow);
  const watcher = watch(path, options);
  const accepted = new EventEmitter();
  let queued = 0;
  watcher.on("error", (error) => accepted.emit("error", error));
  watcher.on("change", (eventType, filename) => {
    const message = "The queue of fs.watch is full";
    if (queued < maxQueue) {
      queued++;
      accepted.emit("change", { __proto__: null, eventType, filename });
    } else if (overflow === "ignore") {
      require("process").emitWarning(message);
    } else {
      watcher.close();
      accepted.emit("error", checks.coded(Error, "ERR_FS_WATCH_QUEUE_OVERFLOW", message));
    }
  });
  try {
    for await (const [change] of EventEmitter.on(accepted, "change", { signal })) {
      queued--;
      yield change;
    }
  } finally {
    watcher.close();
  }
}

const pollers = new Map();

class StatWatcher extends EventEmitter {
  #timer;

  constructor(path, { interval = 5007, persistent = true, bigint = false }) {
    super();
    const missing = bigint ? new BigIntStats() : new Stats();
    const look = () =>
      (typeOf("stat", path) && statSync(path, { bigint, throwIfNoEntry: false })) || missing;
    let current = look();
    let lastSeen = current;
    if (current === missing) loop.post(() => this.emit("change", missing, missing));
    this.#timer = setInterval(
      () => {
        const [before, previous] = [current, lastSeen];
        current = look();
        if (current !== missing) lastSeen = current;
        const names = ["mtimeMs", "ctimeMs", "size", "mode", "ino", "dev"];
        if (names.some((name) => current[name] !== before[name]))
          this.emit("change", current, previous);
      },
      checkCount("interval", interval),
    );
    if (!persistent) this.unref();
  }

  stop() {
    this.#timer.close();
    native.addTick(() => this.emit("stop"));
  }

  ref() {
    this.#timer.ref();
    return this;
  }

  unref() {
    this.#timer.unref();
    return this;
  }
}

function watchFile(file, options, listener = options) {
  const path = resolve(toText(toPath(file)));
  checkFunction("listener", listener);
  if (!pollers.has(path)) pollers.set(path, new StatWatcher(path, toOptions(options)));
  return pollers.get(path).on("change", listener);
}

function unwatchFile(file, listener) {
  const path = resolve(toText(toPath(file)));
  const poller = pollers.get(path);
  if (typeof listener === "function") poller?.off("change", listener);
  else poller?.removeAllListeners("change");
  if (poller?.listenerCount("change") !== 0) return;
  poller.stop();
  pollers.delete(path);
}

module.exports = { watch, iterateChanges, watchFile, unwatchFile };
