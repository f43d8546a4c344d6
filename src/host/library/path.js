// node:path, for POSIX.
"use strict";

const { defineLazily } = require("internal/lazy");

const checkText = (name, text) =>
  typeof text === "string" ? text : require("internal/checks").checkType(name, "string", text);
const checkPath = (path) => checkText("path", path);
const isAbsolute = (path) => checkPath(path).startsWith("/");

// Without "." and "..", but for those with which a relative path climbs out of its start.
function segmentsOf(path) {
  const segments = [];
  for (const segment of path.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== ".." || !path.startsWith("/")) segments.push(segment);
  }
  return segments;
}

// Most paths are normal already, and are not taken apart.
const irregular = /\/\/|(?:^|\/)\.\.?(?:\/|$)|^$/;

function normalize(path) {
  if (!irregular.test(checkPath(path))) return path;
  const root = isAbsolute(path) ? "/" : "";
  const normal = root + segmentsOf(path).join("/") || ".";
  return path.endsWith("/") && normal !== "/" ? `${normal}/` : normal;
}

const join = (...paths) => normalize(paths.filter(checkPath).join("/"));

function resolve(...paths) {
  const start = paths.findLastIndex(isAbsolute);
  const parts = start < 0 ? [require("process").cwd(), ...paths] : paths.slice(start);
  const path = normalize(parts.join("/"));
  return path !== "/" && path.endsWith("/") ? path.slice(0, -1) : path;
}

function relative(from, to) {
  const [start, end] = [from, to].map((path) => segmentsOf(resolve(path)));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill(".."), ...end.slice(shared)].join("/");
}

function parse(path) {
  const root = isAbsolute(path) ? "/" : "";
  let end = path.length;
  while (path[end - 1] === "/") end--;
  const slash = end === 0 ? -1 : path.lastIndexOf("/", end - 1);
  const base = path.slice(slash + 1, end);
  const dot = base === ".." ? -1 : base.lastIndexOf(".");
  const name = dot > 0 ? base.slice(0, dot) : base;
  return {
    root,
    dir: slash > 0 ? path.slice(0, slash) : root,
    base,
    ext: base.slice(name.length),
    name,
  };
}

function format(parts) {
  const {
    root = "",
    dir,
    base,
    name,
    ext,
  } = require("internal/checks").checkObject("pathObject", parts ?? null);
  const file = base || (name ?? "") + (!ext ? "" : ext.startsWith(".") ? ext : `.${ext}`);
  return !dir || dir === root ? root + file : `${dir}/${file}`;
}

function basename(path, suffix = "") {
  const { base } = parse(path);
  const isRemoved =
    base.endsWith(checkText("suffix", suffix)) && (base !== suffix || path === suffix);
  return isRemoved ? base.slice(0, base.length - suffix.length) : base;
}

module.exports = {
  sep: "/",
  delimiter: ":",
  isAbsolute,
  normalize,
  join,
  resolve,
  relative,
  parse,
  format,
  basename,
  dirname: (path) => parse(path).dir || ".",
  extname: (path) => parse(path).ext,
  toNamespacedPath: (path) => path,
  matchesGlob: (path, pattern) =>
    require("internal/glob").createMatcher(checkText("pattern", pattern))(checkPath(path)),
};
module.exports.posix = module.exports;
defineLazily(module.exports, "win32", () => require("path/win32"));
