const path = require("node:path");

for (const given of ["", ".", "/", "//", "a/b/", "/a//b/../c.tar.gz", "../../x/.rc", "a/..", "a.", "./"]) {
  const { dirname, basename, extname, normalize, parse } = path;
  console.log(JSON.stringify([dirname, basename, extname, normalize, parse].map((f) => f(given))));
}
console.log(path.join("a", "", "../b", "c/"), path.join(), path.resolve("/a", "b", "/c", "../d/"));
console.log(path.relative("/a/b/c", "/a/d"), path.relative("/a", "/a") === "", path.basename("a.js", ".js"));
console.log(path.format({ dir: "a", name: "b", ext: "c" }), path.format({ root: "/", base: "x" }));
console.log(path.resolve("x") === `${process.cwd()}/x`, require("path/posix") === path);
