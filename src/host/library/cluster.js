// node:cluster loads, but Hunch has no workers.
"use strict";

const { absent } = require("internal/absent");

const names = `Worker disconnect fork setupMaster setupPrimary`;

module.exports = {
  ...absent("cluster", "workers", names),
  isPrimary: true,
  isMaster: true,
  isWorker: false,
  workers: {},
};
