// node:inspector/promises loads, but Hunch has no inspector.
"use strict";

module.exports = require("inspector");
