// The global `performance`. All but its clock is in internal/timeline.js.
"use strict";

const performance = { timeOrigin: native.timeOrigin, now: native.now };

const names =
  "mark measure clearMarks clearMeasures getEntries getEntriesByName getEntriesByType timerify " +
  "eventLoopUtilization toJSON";
for (const name of names.split(" ")) {
  performance[name] = (...values) => require("internal/timeline").methods[name](...values);
}

module.exports = performance;
