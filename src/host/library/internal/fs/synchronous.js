// The synchronous functions of node:fs that also have a form with a callback or a promise.
"use strict";

const { forwardTo } = require("internal/lazy");

module.exports = {
  ...require("internal/fs/stats").functions,
  ...require("internal/fs/contents").functions,
  ...require("internal/fs/names").functions,
  ...forwardTo("internal/fs/copy", ["cpSync"]),
  ...forwardTo("internal/fs/dir", ["opendirSync"]),
  ...forwardTo("internal/fs/glob", ["globSync"]),
};
