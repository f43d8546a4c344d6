// node:v8 loads, but Hunch is another engine.
"use strict";

const { absent } = require("internal/absent");

const names = `DefaultDeserializer DefaultSerializer Deserializer Serializer cachedDataVersionTag
  deserialize getHeapCodeStatistics getHeapSnapshot getHeapSpaceStatistics
  getHeapStatistics serialize setFlagsFromString stopCoverage takeCoverage
  writeHeapSnapshot`;

module.exports = {
  ...absent("v8", "V8", names),
  startupSnapshot: { isBuildingSnapshot: () => false },
};
