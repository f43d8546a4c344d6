// node:inspector loads, but Hunch has no inspector.
"use strict";

const { absent } = require("internal/absent");

const names = `Session close open waitForDebugger`;

module.exports = {
  ...absent("inspector", "inspector", names),
  url: () => undefined,
};
