// The synchronous functions for folders, links and the other things that go by a file's name.
"use strict";

const checks = require("internal/checks");
const { coded, invalidValue, checkInteger, checkObject, checkCount, readFlag } = checks;
const { toPath, toText, hasFailed, codeOf, check } = require("internal/system");
const given = require("internal/fs/arguments");
const { UV_DIRENT_DIR, UV_DIRENT_LINK } = require("internal/fs/constants");
const { Dirent, typeOf, lstatSync } = require("internal/fs/stats");
const { toOptions, toMode, toOwner, toTime, isUtf8, encodeName, concatenate } = given;
const { files } = native;

function change(syscall, file, ...values) {
  const path = toPath(file);
  check(files[syscall](path, ...values), syscall, path);
}

function changeTwo(syscall, from, to, ...values) {
  check(files[syscall](from, to, ...values), syscall, from, to);
}

function findName(syscall, path, options) {
  const { encoding } = toOptions(options);
  return encodeName(check(files[syscall](path, !isUtf8(encoding)), syscall, path), encoding);
}

function existsSync(path) {
  try {
    return !hasFailed(files.access(toPath(path), 0));
  } catch {
    return false;
  }
}

// Calls `visit` with the name and the UV_DIRENT constant of each entry. A name is text if the
// encoding is UTF-8, and else a Buffer.
function scan(folder, encoding, visit) {
  const items = check(files.scandir(folder, !isUtf8(encoding)), "scandir", folder);
  for (let i = 0; i < items.length; i += 2) {
    const name = encodeName(items[i], "buffer");
    visit(name, items[i + 1] || typeOf("lstat", concatenate(folder, "/", name)));
  }
}

// As in Node, a recursive listing enters links to folders, unless `entersLinks` is false.
function listFolder(path, { encoding, withFileTypes, recursive }, entersLinks) {
  const encode = (name) => (isUtf8(encoding) ? name : encodeName(name, encoding));
  const entries = [];
  const folders = [[path, ""]];
  for (const [folder, prefix] of folders) {
    scan(folder, encoding, (name, type) => {
      const relative = prefix === "" ? name : concatenate(prefix, name);
      entries.push(withFileTypes ? new Dirent(encode(name), type, folder) : encode(relative));
      if (!recursive || (type !== UV_DIRENT_DIR && (type !== UV_DIRENT_LINK || !entersLinks)))
        return;
      const inner = concatenate(folder, toText(folder).endsWith("/") ? "" : "/", name);
      if (typeOf("stat", inner) !== UV_DIRENT_DIR) return;
      const shown = typeof inner === "string" ? inner.replace(/^(\.\/+)+/, "") : inner;
      folders.push([shown, concatenate(relative, "/")]);
    });
  }
  return entries;
}

function readdirSync(path, givenOptions) {
  const options = toOptions(givenOptions);
  readFlag(options, "recursive");
  return listFolder(toPath(path), options, true);
}

// The system reads the path, so links and ".." mean what they do in every other call. Returns the
// first folder that it made.
function makeFolders(path, mode, whole) {
  let first;
  let result = files.mkdir(path, mode);
  const end = path.lastIndexOf(typeof path === "string" ? "/" : 0x2f);
  if (codeOf(result) === "ENOENT" && end > 0) {
    first = makeFolders(path.slice(0, end), mode, whole);
    result = files.mkdir(path, mode);
  }
  if (!hasFailed(result)) return first ?? toText(path);
  if (typeOf("stat", path) !== UV_DIRENT_DIR) check(result, "mkdir", whole);
  return first;
}

function mkdirSync(folder, givenOptions) {
  const path = toPath(folder);
  const options = typeof givenOptions === "object" ? (givenOptions ?? {}) : { mode: givenOptions };
  const mode = toMode(options.mode, 0o777);
  return readFlag(options, "recursive")
    ? makeFolders(path, mode, path)
    : change("mkdir", path, mode);
}

// What another process has removed meanwhile is no failure.
function removeTree(path, type) {
  try {
    if (type !== UV_DIRENT_DIR) return change("unlink", path);
    scan(path, "buffer", (name, inner) => removeTree(concatenate(path, "/", name), inner));
    return change("rmdir", path);
  } catch (error) {
    if (error?.code !== "ENOENT") throw error;
    return undefined;
  }
}

// The system refuses to remove a folder by such a name, but only once it has been emptied.
function checkRemovable(path) {
  const whole = toText(path);
  const slashes = whole.length - whole.search(/\/*$/);
  const refuse = (code) => check(-native.machine.errors()[code], "rm", path);
  if (/(^|\/)\.\.?\/*$/.test(whole)) refuse("EINVAL");
  if (slashes > 0 && typeOf("lstat", path.slice(0, -slashes)) !== UV_DIRENT_DIR) refuse("ENOTDIR");
}

function rmSync(file, givenOptions) {
  const path = toPath(file);
  const options = checkObject("options", givenOptions);
  const [force, recursive] = [readFlag(options, "force"), readFlag(options, "recursive")];
  const { maxRetries = 0, retryDelay = 100 } = options;
  checkCount("options.maxRetries", maxRetries);
  checkCount("options.retryDelay", retryDelay);
  const stats = lstatSync(path, { throwIfNoEntry: !force });
  if (stats === undefined) return;
  if (stats.isDirectory() && !recursive) {
    const error = coded(Error, "ERR_FS_EISDIR", `Path is a directory: ${toText(path)}`);
    throw Object.assign(error, { syscall: "rm", path: toText(path) });
  }
  if (stats.isDirectory()) checkRemovable(path);
  for (let tries = 1; ; tries++) {
    try {
      removeTree(path, typeOf("lstat", path));
      return;
    } catch (error) {
      const mayPass = ["EBUSY", "EMFILE", "ENFILE", "ENOTEMPTY", "EPERM"].includes(error?.code);
      if (!mayPass || !recursive || tries > maxRetries) throw error;
      files.isReady(-1, false, Math.min(tries * retryDelay, checks.largestInteger));
    }
  }
}

function rmdirSync(path, options) {
  const { recursive } = checkObject("options", options ?? undefined);
  if (recursive)
    throw invalidValue("options.recursive", recursive, "is no longer supported: use rm");
  change("rmdir", path);
}

function symlinkSync(target, path, type) {
  if (![undefined, null, "dir", "file", "junction"].includes(type)) {
    throw invalidValue("type", type, "must be one of: 'dir', 'file', 'junction'");
  }
  changeTwo("symlink", toPath(target, "target"), toPath(path), 0);
}

function mkdtempSync(prefix, options) {
  return findName("mkdtemp", concatenate(toPath(prefix, "prefix"), "XXXXXX"), options);
}

function mkdtempDisposableSync(prefix, options) {
  const path = mkdtempSync(prefix, options);
  const whole = findName("realpath", path, "buffer");
  const remove = () => rmSync(whole, { recursive: true, force: true });
  return { path, remove, [Symbol.dispose]: remove };
}

const toAccess = (mode) => checkInteger("mode", mode ?? 0, 0, 7);
const changeOwner = (syscall, path, user, group) =>
  change(syscall, path, toOwner("uid", user), toOwner("gid", group));
const changeTimes = (syscall, path, accessed, modified) =>
  change(syscall, path, toTime(accessed, "atime"), toTime(modified, "mtime"));

module.exports = {
  listFolder,
  scan,
  toAccess,
  existsSync,
  mkdtempDisposableSync,
  accessSync: (path, mode) => change("access", path, toAccess(mode)),
  chmodSync: (path, mode) => change("chmod", path, toMode(mode)),
  chownSync: (path, user, group) => changeOwner("chown", path, user, group),
  lchownSync: (path, user, group) => changeOwner("lchown", path, user, group),
  utimesSync: (path, accessed, modified) => changeTimes("utime", path, accessed, modified),
  lutimesSync: (path, accessed, modified) => changeTimes("lutime", path, accessed, modified),
  copyFileSync: (from, to, mode) =>
    changeTwo("copyfile", toPath(from, "src"), toPath(to, "dest"), toAccess(mode)),
  linkSync: (from, to) => changeTwo("link", toPath(from, "existingPath"), toPath(to, "newPath")),
  renameSync: (from, to) => changeTwo("rename", toPath(from, "oldPath"), toPath(to, "newPath")),
  readlinkSync: (path, options) => findName("readlink", toPath(path), options),
  realpathSync: (path, options) => findName("realpath", toPath(path) || ".", options),
  unlinkSync: (path) => change("unlink", path),
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  rmdirSync,
  symlinkSync,
};
