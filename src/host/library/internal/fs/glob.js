// `glob`: the files whose names match a pattern.
"use strict";

const { checkObject, checkType, readFlag, wrongType } = require("internal/checks");
const { anyFolders, compile, createMatcher } = require("internal/glob");
const { toPath, toText } = require("internal/system");
const { UV_DIRENT_DIR } = require("internal/fs/constants");
const { scan } = require("internal/fs/names");
const { Dirent, typeOf } = require("internal/fs/stats");
const { realpathSync } = require("internal/fs/synchronous");
const { basename, dirname, join, resolve } = require("path");

class Search {
  found = new Set();

  constructor(options) {
    const { cwd = ".", exclude = [] } = options;
    this.root = resolve(toText(toPath(cwd, "options.cwd")));
    this.givesEntries = readFlag(options, "withFileTypes");
    this.followsLinks = readFlag(options, "followSymlinks");
    if (typeof exclude === "function") {
      this.isExcluded = (path) => exclude(this.present(path));
    } else if (Array.isArray(exclude)) {
      const matchers = exclude.map((pattern) => createMatcher(resolve(this.root, pattern)));
      this.isExcluded = (path) => matchers.some((matches) => matches(resolve(this.root, path)));
    } else {
      throw wrongType("options.exclude", "a function or an array of strings", exclude);
    }
  }

  present(path) {
    if (!this.givesEntries) return path;
    const whole = resolve(this.root, path);
    return new Dirent(basename(whole), typeOf("lstat", whole), dirname(whole));
  }

  // A folder that cannot be read has no entries.
  entriesOf(path) {
    const entries = [];
    try {
      scan(resolve(this.root, path), "utf8", (name, type) => entries.push([name, type]));
    } catch (error) {
      if (error?.syscall === undefined) throw error;
    }
    return entries;
  }

  // `above` has the real paths of the folders that "**" has entered, where it follows links.
  walk(path, segments, above = []) {
    const [segment, ...rest] = segments;
    const whole = resolve(this.root, path);
    const enter = (name, remaining, seen) => {
      const inner = join(path, name);
      if (!this.isExcluded(inner)) this.walk(inner, remaining, seen);
    };
    if (segment === undefined) {
      if (typeOf("lstat", whole) !== 0) this.found.add(path);
    } else if (typeOf("stat", whole) !== UV_DIRENT_DIR) {
      return;
    } else if (typeof segment === "string") {
      enter(segment, rest);
    } else if (segment !== anyFolders) {
      for (const [name] of this.entriesOf(path)) if (segment.test(name)) enter(name, rest);
    } else {
      const seen = this.followsLinks ? [...above, realpathSync(whole)] : above;
      this.walk(path, rest);
      if (this.followsLinks && above.includes(seen.at(-1))) return;
      for (const [name, type] of this.entriesOf(path)) {
        if (name.startsWith(".")) continue;
        if (rest.length === 0) enter(name, rest);
        if (type === UV_DIRENT_DIR || this.followsLinks) enter(name, segments, seen);
      }
    }
  }
}

function globSync(patterns, options) {
  const search = new Search(checkObject("options", options));
  for (const pattern of [patterns].flat()) {
    if (checkType("pattern", "string", pattern) === "") continue;
    for (const segments of compile(pattern)) search.walk(segments[0] === "" ? "/" : ".", segments);
  }
  return Array.from(search.found, (path) => search.present(path));
}

module.exports = { globSync };
