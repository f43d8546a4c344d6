// node:perf_hooks.
"use strict";

const { absent } = require("internal/absent");
const { methods, classes } = require("internal/timeline");

module.exports = {
  performance: require("internal/performance"),
  ...classes,
  timerify: methods.timerify,
  eventLoopUtilization: methods.eventLoopUtilization,
  ...absent("perf_hooks", "histograms", "createHistogram monitorEventLoopDelay"),
};
