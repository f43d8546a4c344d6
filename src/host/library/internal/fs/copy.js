// `cp`. The work is a generator that yields each answer of the filter, which the asynchronous form
// awaits.
"use strict";

const { coded, checkFunction, checkObject, readFlag } = require("internal/checks");
const { toPath, toText } = require("internal/system");
const { concatenate } = require("internal/fs/arguments");
const { scan, toAccess } = require("internal/fs/names");
const fs = require("internal/fs/synchronous");
const { dirname, isAbsolute, resolve } = require("path");

const mayBeMissing = { bigint: true, throwIfNoEntry: false };
const areSame = (one, other) => one.ino === other?.ino && one.dev === other.dev;

function refusal(kind, message, path) {
  const error = coded(
    Error,
    kind.startsWith("ERR") ? kind : `ERR_FS_CP_${kind}`,
    `${message}: ${toText(path)}`,
  );
  return Object.assign(error, { syscall: "cp", path: toText(path) });
}

function readOptions(given) {
  const options = checkObject("options", given);
  const read = { force: readFlag(options, "force", true), mode: toAccess(options.mode) };
  for (const name of [
    "dereference",
    "errorOnExist",
    "preserveTimestamps",
    "recursive",
    "verbatimSymlinks",
  ]) {
    read[name] = readFlag(options, name);
  }
  if (options.filter !== undefined) read.filter = checkFunction("options.filter", options.filter);
  if (read.dereference && read.verbatimSymlinks) {
    const message =
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw coded(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
  return read;
}

// By the files themselves, so that no link hides it.
function checkNotInside(original, to) {
  let folder = resolve(toText(to));
  while (fs.statSync(folder, mayBeMissing) === undefined) folder = dirname(folder);
  for (folder = fs.realpathSync(folder); ; folder = dirname(folder)) {
    if (areSame(original, fs.statSync(folder, mayBeMissing))) {
      throw refusal("EINVAL", "Cannot copy a folder into itself", to);
    }
    if (folder === "/") return;
  }
}

// Whether what is there may go.
function mayReplace(existing, to, options) {
  if (existing === undefined || options.force) return true;
  if (options.errorOnExist) throw refusal("EEXIST", "It exists already", to);
  return false;
}

function copyFile(from, to, original, existing, options) {
  if (!mayReplace(existing, to, options)) return;
  // Beside it first, so that a failure leaves the old file.
  const target = existing ? concatenate(to, `.${native.process.pid}.part`) : to;
  fs.copyFileSync(from, target, options.mode | (existing ? 1 : 0));
  if (options.preserveTimestamps) {
    fs.utimesSync(target, Number(original.atimeNs) / 1e9, Number(original.mtimeNs) / 1e9);
  }
  if (existing) fs.renameSync(target, to);
}

function copyLink(from, to, existing, options) {
  if (!mayReplace(existing, to, options)) return;
  let target = fs.readlinkSync(from, "buffer");
  if (!options.verbatimSymlinks && !isAbsolute(toText(target))) {
    target = resolve(dirname(toText(from)), toText(target));
  }
  // As in Node, a link takes the place only of another.
  if (existing?.isSymbolicLink()) fs.unlinkSync(to);
  fs.symlinkSync(target, to);
}

function* copyFolder(from, to, original, existing, options) {
  mayReplace(existing, to, options); // it is entered either way
  if (!existing) fs.mkdirSync(to, 0o700);
  const names = [];
  scan(from, "buffer", (name) => names.push(name));
  for (const name of names) {
    yield* copy(concatenate(from, "/", name), concatenate(to, "/", name), options, false);
  }
  if (!existing) fs.chmodSync(to, Number(original.mode));
}

function* copy(from, to, options, isTop) {
  if (options.filter && !(yield options.filter(toText(from), toText(to)))) return;
  const stat = options.dereference ? fs.statSync : fs.lstatSync;
  const original = stat(from, { bigint: true });
  const existing = stat(to, mayBeMissing);
  if (areSame(original, existing)) throw refusal("EINVAL", "src and dest cannot be the same", to);
  if (existing && original.isDirectory() !== existing.isDirectory()) {
    throw original.isDirectory()
      ? refusal("DIR_TO_NON_DIR", "Cannot overwrite a non-directory with a directory", to)
      : refusal("NON_DIR_TO_DIR", "Cannot overwrite a directory with a non-directory", to);
  }
  if (original.isSocket()) throw refusal("SOCKET", "Cannot copy a socket", from);
  if (original.isFIFO()) throw refusal("FIFO_PIPE", "Cannot copy a FIFO pipe", from);
  if (original.isDirectory() && !options.recursive) {
    throw refusal("ERR_FS_EISDIR", "Recursive option not enabled, cannot copy a directory", from);
  }
  if (isTop && original.isDirectory()) checkNotInside(original, to);
  if (isTop) fs.mkdirSync(dirname(toText(to)), { recursive: true });

  if (original.isDirectory()) yield* copyFolder(from, to, original, existing, options);
  else if (original.isSymbolicLink()) copyLink(from, to, existing, options);
  else copyFile(from, to, original, existing, options);
}

const begin = (from, to, options) =>
  copy(toPath(from, "src"), toPath(to, "dest"), readOptions(options), true);

function cpSync(from, to, options) {
  const steps = begin(from, to, options);
  for (let step = steps.next(); !step.done; step = steps.next(step.value)) {
    if (step.value instanceof Promise) {
      throw coded(TypeError, "ERR_INVALID_RETURN_VALUE", "The filter of cpSync returned a promise");
    }
  }
}

function cp(from, to, options) {
  const steps = begin(from, to, options);
  return (async () => {
    for (let step = steps.next(); !step.done;) step = steps.next(await step.value);
  })();
}

module.exports = { cp, cpSync };
