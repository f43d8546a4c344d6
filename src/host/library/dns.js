// node:dns loads, but Hunch has no network.
"use strict";

const { absent } = require("internal/absent");
const promises = require("dns/promises");

module.exports = { ...absent("dns", "network", Object.keys(promises).join(" ")), promises };
