// node:constants: those of node:os and node:fs in one object.
"use strict";

const { errno, priority, signals } = require("os").constants;

module.exports = Object.freeze({
  ...errno,
  ...priority,
  ...signals,
  ...require("internal/fs/constants"),
});
