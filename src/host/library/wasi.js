// node:wasi loads, but Hunch has no WebAssembly.
"use strict";

const { absent } = require("internal/absent");

const names = `WASI`;

module.exports = absent("wasi", "WebAssembly", names);
