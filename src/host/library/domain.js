// node:domain loads, but Hunch has no domains.
"use strict";

const { absent } = require("internal/absent");

const names = `Domain create createDomain`;

module.exports = absent("domain", "domains", names);
