// node:https loads, but Hunch has no network.
"use strict";

const { absent } = require("internal/absent");

const names = `Agent Server createServer get request`;

module.exports = absent("https", "network", names);
