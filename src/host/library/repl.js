// node:repl loads, but Hunch has no prompt that a program can start.
"use strict";

const { absent } = require("internal/absent");

const names = `REPLServer Recoverable start`;

module.exports = absent("repl", "prompt that a program can start", names);
