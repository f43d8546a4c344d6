// The "rejectionHandled" event. The engine does not report a late handler, so while the program
// listens for that, the promises that were reported as unhandled are looked at after each task.
"use strict";

const { promiseParts } = require("web/native");
const process = require("process");

const reported = new Set(); // weak references

function announceHandled() {
  for (const reference of reported) {
    const promise = reference.deref();
    if (promise !== undefined && !promiseParts(promise)[2]) continue;
    reported.delete(reference);
    if (promise !== undefined) native.addTick(() => process.emit("rejectionHandled", promise));
  }
}

module.exports = function awaitHandler(promise) {
  reported.add(new WeakRef(promise));
  native.hooks.afterJobs = announceHandled;
};
