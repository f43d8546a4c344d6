// node:path/win32: the paths of Windows. Each is split into its root and the rest, which node:path
// then deals with.
"use strict";

const posix = require("path");

const checkPath = (path) => (typeof path === "string" ? path : posix.isAbsolute(path));
const forward = (path) => checkPath(path).replaceAll("\\", "/");
const backward = (path) => path.replaceAll("/", "\\");

// The device is a drive, a share or empty. All that follows a share is absolute.
function split(given) {
  const path = forward(given);
  const [start, server, share] = /^\/\/([^/]+)\/+([^/]+)|^[a-z]:/i.exec(path) ?? [""];
  const rest = path.slice(start.length);
  return {
    device: server ? `//${server}/${share}` : start,
    rest: server ? rest || "/" : rest,
    restIndex: start.length,
  };
}

function normalize(path) {
  const { device, rest } = split(path);
  return backward(device + posix.normalize(rest));
}

// Only the first part can name a share.
function join(...paths) {
  const parts = paths.filter(checkPath).map(forward);
  const joined = parts.join("/");
  return normalize(/^\/\/[^/]/.test(parts[0]) ? joined : joined.replace(/^\/+/, "/"));
}

function resolve(...paths) {
  let device = "";
  const parts = [];
  for (const path of paths.map(split).reverse()) {
    if (device && path.device && path.device.toLowerCase() !== device.toLowerCase()) continue;
    device ||= path.device;
    if (!parts[0]?.startsWith("/")) parts.unshift(path.rest);
  }
  return backward(device + posix.resolve(...parts));
}

// Names are compared without their case.
function relative(from, to) {
  const [start, end] = [from, to].map((path) => resolve(path).split("\\").filter(Boolean));
  let shared = 0;
  while (shared < start.length && start[shared].toLowerCase() === end[shared]?.toLowerCase())
    shared++;
  if (shared === 0 && start.length > 0 && end.length > 0) return resolve(to);
  return [...start.slice(shared).fill(".."), ...end.slice(shared)].join("\\");
}

// The parts keep the separators that they were written with.
function parse(path) {
  const { rest, restIndex } = split(path);
  const { root, dir, base, ext, name } = posix.parse(rest);
  const upTo = (part) => path.slice(0, restIndex + part.length);
  return { root: upTo(root), dir: upTo(dir), base, ext, name };
}

function format(parts) {
  const file = posix.format({ ...parts, root: "", dir: "" });
  const { root = "", dir } = parts;
  return !dir || dir === root ? root + file : `${dir}\\${file}`;
}

function toNamespacedPath(path) {
  if (typeof path !== "string" || path === "") return path;
  const whole = resolve(path);
  if (/^\\\\[^?.]/.test(whole)) return `\\\\?\\UNC${whole.slice(1)}`;
  return /^[a-z]:\\/i.test(whole) ? `\\\\?\\${whole}` : whole;
}

module.exports = {
  sep: "\\",
  delimiter: ";",
  isAbsolute: (path) => split(path).rest.startsWith("/"),
  normalize,
  join,
  resolve,
  relative,
  parse,
  format,
  basename: (path, suffix) => posix.basename(forward(path).replace(/^[a-z]:/i, ""), suffix),
  dirname: (path) => parse(path).dir || ".",
  extname: (path) => parse(path).ext,
  toNamespacedPath,
  matchesGlob: (path, pattern) => posix.matchesGlob(forward(path), forward(pattern)),
  posix,
};
module.exports.win32 = module.exports;
