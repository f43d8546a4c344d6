const { win32, matchesGlob } = require("node:path");

const paths = [
  "C:\\a\\b.txt",
  "c:/a/../b/",
  "C:a",
  "C:",
  "\\\\host\\share\\a\\..\\b",
  "\\a",
  "a/.b",
  "",
];
for (const path of paths) {
  const names = ["normalize", "isAbsolute", "dirname", "basename", "extname"];
  console.log(JSON.stringify([...names.map((name) => win32[name](path)), win32.parse(path)]));
  console.log(
    win32.join(path, "..", "x"),
    win32.resolve("C:\\base", path),
    win32.format(win32.parse(path)),
  );
}
console.log(win32.relative("C:\\A\\b", "c:\\a\\c\\d"), win32.relative("C:\\a", "D:\\b"));

const files = ["a.js", ".a.js", "b.ts", "x/a.js", "x/y/c1.js", "x/.y/a.js", "x"];
const patterns = [
  "*",
  "*.js",
  "**/*.js",
  "x/**",
  "{a,b}.{js,ts}",
  "[!a].*",
  "!(a).*",
  "**/+(c|1).js",
  "x/?/c{1..3}.js",
  ".*",
];
for (const pattern of patterns)
  console.log(
    pattern,
    files.filter((file) => matchesGlob(file, pattern)),
  );
