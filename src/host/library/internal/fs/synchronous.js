// The synchronous functions of node:fs that also have a form with a callback or a promise.
"use strict";

const { forwardTo } = require("internal/lazy");

const namesByFile = {
  stats: "stat lstat fstat statfs",
  contents:
    "open close read write readv writev readFile writeFile appendFile truncate ftruncate fsync " +
    "fdatasync fchmod fchown futimes",
  names:
    "access chmod chown lchown utimes lutimes copyFile link rename readlink realpath unlink " +
    "mkdir mkdtemp readdir rm rmdir symlink exists",
  copy: "cp",
  dir: "opendir",
  glob: "glob",
};

module.exports = {};
for (const file in namesByFile) {
  const names = `${namesByFile[file].replaceAll(" ", "Sync ")}Sync`.split(" ");
  Object.assign(module.exports, forwardTo(`internal/fs/${file}`, names));
}
