// node:readline.
"use strict";

const { forwardTo } = require("internal/lazy");
const { clearLine, clearScreenDown, cursorTo, moveCursor } = require("internal/readline/cursor");
const { Interface } = require("internal/readline/interface");

module.exports = {
  Interface,
  createInterface: (...values) => new Interface(...values),
  clearLine,
  clearScreenDown,
  cursorTo,
  moveCursor,
  ...forwardTo("internal/readline/keys", ["emitKeypressEvents"]),
  promises: require("readline/promises"),
};
