// node:v8. Hunch is another engine, so it has only V8's format for values.
"use strict";

const { absent } = require("internal/absent");
const { forwardTo } = require("internal/lazy");

const names = `DefaultDeserializer DefaultSerializer Deserializer Serializer cachedDataVersionTag
  getHeapCodeStatistics getHeapSnapshot getHeapSpaceStatistics
  getHeapStatistics setFlagsFromString stopCoverage takeCoverage
  writeHeapSnapshot`;

module.exports = {
  ...absent("v8", "V8", names),
  ...forwardTo("internal/serial/writer", ["serialize"]),
  ...forwardTo("internal/serial/reader", ["deserialize"]),
  startupSnapshot: { isBuildingSnapshot: () => false },
};
