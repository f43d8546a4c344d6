// Exports that cost nothing until they are used, and those that Hunch lacks.
"use strict";

// Takes the names that each other module gives.
function exportLazily(exports, namesByModule) {
  for (const [source, names] of Object.entries(namesByModule)) {
    for (const name of names) {
      function settle(value) {
        Reflect.defineProperty(exports, name, { value, writable: true });
        return value;
      }
      Object.defineProperty(exports, name, {
        get: () => settle(require(source)[name]),
        set: settle,
        enumerable: true,
        configurable: true,
      });
    }
  }
}

function unsupported(what) {
  return require("web/errors").coded(
    Error,
    "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM",
    `Hunch has no ${what}`,
  );
}

// A package may import such a function and never call it. The names are separated by white space.
function exportLacking(exports, moduleName, names) {
  for (const name of names.split(/\s+/)) {
    exports[name] = function () {
      throw unsupported(`${moduleName}.${name}`);
    };
  }
}

module.exports = { exportLazily, exportLacking, unsupported };
