// node:worker_threads loads, but Hunch has no workers.
"use strict";

const { absent } = require("internal/absent");

const names = `BroadcastChannel MessageChannel MessagePort Worker getEnvironmentData
  markAsUncloneable markAsUntransferable moveMessagePortToContext receiveMessageOnPort
  setEnvironmentData`;

module.exports = {
  ...absent("worker_threads", "workers", names),
  isMainThread: true,
  threadId: 0,
  parentPort: null,
  workerData: null,
  resourceLimits: {},
  SHARE_ENV: Symbol.for("nodejs.worker_threads.SHARE_ENV"),
};
