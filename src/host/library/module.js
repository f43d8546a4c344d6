// node:module: the class behind `require`, and what surrounds it.
"use strict";

const { absent } = require("internal/absent");
const { Module, createRequire, place } = require("internal/commonjs");
const { invalidValue, checkType } = require("internal/checks");

const compileCacheStatus = { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 };
const builtinModules = native.modules.libraryNames().replaceAll("node:", "").split(", ");

function toFilename(given) {
  const isUrl = typeof given === "string" ? given.startsWith("file:") : given?.protocol === "file:";
  const path = isUrl ? require("url").fileURLToPath(given) : given;
  if (typeof path !== "string" || !path.startsWith("/")) {
    throw invalidValue("filename", given, "must be a file URL or an absolute path");
  }
  return path.endsWith("/") ? `${path}noop.js` : path;
}

// As `--cache` does. It reports a folder that it cannot have, and does not throw.
function enableCompileCache(options) {
  const { env } = require("process");
  const given = typeof options === "object" && options !== null ? options : { directory: options };
  if (given.directory !== undefined) checkType("cacheDir", "string", given.directory);
  const { ENABLED, ALREADY_ENABLED, FAILED, DISABLED } = compileCacheStatus;
  if (native.cache.folder()) return { status: ALREADY_ENABLED, directory: native.cache.folder() };
  if (env.NODE_DISABLE_COMPILE_CACHE)
    return { status: DISABLED, message: "Disabled by NODE_DISABLE_COMPILE_CACHE" };
  if (given.portable) return { status: FAILED, message: "Hunch's cache is not portable" };
  const usual = () =>
    `${require("os").tmpdir()}/hunch-compile-cache-${require("process").getuid()}`;
  try {
    native.cache.useFolder(given.directory || env.NODE_COMPILE_CACHE || usual());
  } catch (error) {
    return { status: FAILED, message: error.message };
  }
  return { status: ENABLED, directory: native.cache.folder() };
}

Module._findPath = (request, paths) => {
  for (const folder of request.startsWith("/") ? ["/"] : (paths ?? [])) {
    try {
      return native.modules.resolve(
        request,
        `${folder}/-`,
        [folder],
        Object.keys(Module._extensions),
      );
    } catch (error) {
      if (error?.code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  return false;
};

module.exports = Object.assign(Module, {
  _pathCache: { __proto__: null },
  Module,
  builtinModules: Object.freeze(builtinModules),
  constants: { compileCacheStatus },
  isBuiltin: (name) => typeof name === "string" && native.modules.libraryName(name) !== "",
  createRequire(filename) {
    const module = new Module(toFilename(filename));
    place(module, module.id);
    return createRequire(module);
  },
  wrap: (text) => `${Module.wrapper[0]}${text}${Module.wrapper[1]}`,
  wrapper: ["(function (exports, require, module, __filename, __dirname) { ", "\n});"],
  enableCompileCache,
  getCompileCacheDir: () => native.cache.folder() || undefined,
  flushCompileCache: () => native.cache.save(),
  findSourceMap: () => undefined,
  getSourceMapsSupport: () => ({ enabled: false, nodeModules: false, generatedCode: false }),
  ...absent("module", "hooks for `import`", "register syncBuiltinESMExports"),
  ...absent("module", "reader of source maps", "SourceMap setSourceMapsSupport"),
});
