// `require`. Tools such as ts-node and test runners replace the functions of `Module` that start
// with "_", so each step goes through the one that Node has for it.
"use strict";

const { modules } = native;
const { apply } = Reflect;
const { keys } = Object;

const checks = () => require("internal/checks");
const folderOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
const isRelative = (request) => [".", ".."].includes(request.split("/", 1)[0]);
const hidden = (value) => ({ value, writable: true, configurable: true, enumerable: false });

// For each folder, the files that its requests were found to mean.
const resolutions = new Map();

function Module(id = "", parent = undefined) {
  this.id = id;
  this.path = folderOf(id);
  this.exports = {};
  this.filename = null;
  this.loaded = false;
  this.children = [];
  Object.defineProperty(this, "parent", hidden(parent));
  parent?.children?.push(this);
}

Module._cache = { __proto__: null };

Module._initPaths = () => void (Module.globalPaths = modules.globalFolders());
Module._initPaths();
Module._nodeModulePaths = (folder) => modules.packageFolders(folder);

Module._resolveLookupPaths = (request, parent) => {
  if (modules.libraryName(request)) return null;
  if (isRelative(request)) return [parent?.filename ? folderOf(parent.filename) : "."];
  return [...(parent?.paths ?? []), ...Module.globalPaths];
};

// The places that a search starts from: each is a file, and the folders to seek packages in.
function startsOf(request, parent, paths) {
  const referrer = parent?.filename ?? "./-";
  if (paths === undefined || request.startsWith("/")) {
    return [[referrer, [...(parent?.paths ?? []), ...Module.globalPaths]]];
  }
  if (!Array.isArray(paths)) throw checks().invalidValue("options.paths", paths);
  if (isRelative(request) && paths.length > 0) return paths.map((path) => [`${path}/-`, []]);
  return [[referrer, [...paths.flatMap(Module._nodeModulePaths), ...Module.globalPaths]]];
}

Module._resolveFilename = (request, parent, isMain, options) => {
  if (request.startsWith("hunch:") || modules.libraryName(request)) return request;
  const starts = startsOf(request, parent, options?.paths);
  for (let i = 0; ; i++) {
    try {
      return modules.resolve(request, starts[i][0], starts[i][1], keys(Module._extensions));
    } catch (error) {
      if (error?.code !== "MODULE_NOT_FOUND") throw error;
      if (i + 1 < starts.length) continue;
      error.requireStack = [];
      for (let each = parent; each; each = each.parent) {
        error.requireStack.push(each.filename ?? each.id);
      }
      throw error;
    }
  }
};

// `run` gives the module its exports.
function load(filename, parent, run) {
  const known = Module._cache[filename];
  if (known !== undefined) {
    if (parent?.children && !parent.children.includes(known)) parent.children.push(known);
    return known.exports;
  }
  const module = (Module._cache[filename] = new Module(filename, parent));
  let hasFailed = true;
  try {
    run(module);
    hasFailed = false;
  } finally {
    if (hasFailed) {
      delete Module._cache[filename];
      const index = parent?.children?.indexOf(module) ?? -1;
      if (index >= 0) parent.children.splice(index, 1);
    }
  }
  return module.exports;
}

Module._load = (request, parent, isMain) => {
  let known = resolutions.get(parent?.path);
  if (known === undefined) resolutions.set(parent?.path, (known = new Map()));
  let filename = known.get(request);
  if (filename === undefined || Module._cache[filename] === undefined) {
    filename = Module._resolveFilename(request, parent, isMain);
    if (filename.startsWith("hunch:")) return modules.requireEngineModule(filename);
    const name = Module._cache[filename] === undefined && modules.libraryName(filename);
    if (name) return require(name);
    if (parent?.filename) known.set(request, filename);
  }
  return load(filename, parent, (module) => module.load(filename));
};

// The longest that has a handler, so that ".d.ts" comes before ".ts".
function extensionOf(filename) {
  let dot = filename.lastIndexOf("/") + 1;
  while ((dot = filename.indexOf(".", dot + 1)) >= 0) {
    if (Module._extensions[filename.slice(dot)]) return filename.slice(dot);
  }
  return ".js";
}

function place(module, filename) {
  module.filename = filename;
  module.paths = Module._nodeModulePaths(folderOf(filename));
}

Module.prototype.load = function (filename) {
  place(this, filename);
  Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
};

Module.prototype.require = function (id) {
  if (typeof id !== "string") checks().checkType("id", "string", id);
  if (id === "") throw checks().invalidValue("id", id, "must be a non-empty string");
  return Module._load(id, this, false);
};

function run(module, body, filename) {
  const { exports } = module;
  const parameters = [exports, createRequire(module), module, filename, folderOf(filename)];
  return apply(body, exports, parameters);
}

function compile(text, filename) {
  const body = modules.compileText(text, filename);
  if (body !== undefined) return run(this, body, filename);
  this.exports = modules.requireText(text, filename);
  return undefined;
}
Module.prototype._compile = compile;

Module._extensions = {
  __proto__: null,
  ".js"(module, filename) {
    if (module._compile !== compile) {
      module._compile(require("fs").readFileSync(filename, "utf8"), filename);
      return;
    }
    const body = modules.compileFile(filename);
    if (body !== undefined) run(module, body, filename);
    else module.exports = modules.requireModule(filename);
  },
  ".json"(module, filename) {
    module.exports = modules.readJson(filename);
  },
  ".node"(module, filename) {
    require("process").dlopen(module, filename);
  },
};

function createRequire(module) {
  const checkRequest = (request) =>
    typeof request === "string" ? request : checks().checkType("request", "string", request);
  const require = (id) => module.require(id);
  require.resolve = (request, options) =>
    Module._resolveFilename(checkRequest(request), module, false, options);
  require.resolve.paths = (request) => Module._resolveLookupPaths(checkRequest(request), module);
  require.main = loader.main;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

// The body is given if the file is code, which `import` had to compile to learn its format.
function loadImported(filename, body) {
  return load(filename, undefined, (module) => {
    if (body === undefined) return module.load(filename);
    place(module, filename);
    run(module, body, filename);
    return (module.loaded = true);
  });
}

// Completes the program's own `module`, which commonjs.cpp has made.
function adopt(entry) {
  const isMain = entry.id === ".";
  for (const name of ["children", "paths", "require", "constructor"]) delete entry[name];
  Object.setPrototypeOf(entry, Module.prototype);
  Object.defineProperty(entry, "parent", hidden(isMain ? null : undefined));
  entry.children = [];
  place(entry, entry.filename);
  if (isMain) loader.main = Module._cache[entry.filename] = entry;
  loader.entry = entry;
  loader.entryRequire = createRequire(entry);
}

const loader = { Module, createRequire, loadImported, place, adopt, main: undefined };
if (modules.entry() !== undefined) adopt(modules.entry());

module.exports = loader;
