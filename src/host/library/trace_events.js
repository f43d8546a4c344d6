// node:trace_events loads, but Hunch has no trace events.
"use strict";

const { absent } = require("internal/absent");

const names = `createTracing getEnabledCategories`;

module.exports = absent("trace_events", "trace events", names);
