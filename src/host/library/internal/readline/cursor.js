// The escape sequences that move a terminal's cursor and clear its screen.
"use strict";

const { coded, checkFunction } = require("internal/checks");

const step = (count, back, forth) =>
  count ? `\x1b[${Math.abs(count)}${count < 0 ? back : forth}` : "";

const sequences = {
  cursorTo(x, y) {
    if (Number.isNaN(x) || Number.isNaN(y) || (typeof x !== "number" && typeof y === "number")) {
      throw coded(
        TypeError,
        "ERR_INVALID_CURSOR_POS",
        "Cannot set cursor row without setting its column",
      );
    }
    if (typeof x !== "number") return "";
    return typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`;
  },
  moveCursor: (across, down) => step(across, "D", "C") + step(down, "A", "B"),
  clearLine: (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => "\x1b[0J",
};

function send(stream, text, callback) {
  if (callback !== undefined) checkFunction("callback", callback);
  if (stream && text !== "") return stream.write(text, callback);
  if (callback) native.addTick(() => callback(null));
  return true;
}

module.exports = {
  sequences,
  cursorTo: (stream, x, y, callback = typeof y === "function" ? y : undefined) =>
    send(stream, sequences.cursorTo(x, y), callback),
  moveCursor: (stream, across, down, callback) =>
    send(stream, sequences.moveCursor(across, down), callback),
  clearLine: (stream, direction, callback) =>
    send(stream, sequences.clearLine(direction), callback),
  clearScreenDown: (stream, callback) => send(stream, sequences.clearScreenDown(), callback),
};
