// node:timers: the globals of these names. Fake clocks replace its functions, so it is an object of
// its own.
"use strict";

module.exports = { ...require("internal/timers") };
require("internal/lazy").defineLazily(module.exports, "promises", () => require("timers/promises"));
