// node:dgram loads, but Hunch has no network.
"use strict";

const { absent } = require("internal/absent");

const names = `Socket createSocket`;

module.exports = absent("dgram", "network", names);
