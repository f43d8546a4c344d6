// node:tty. Most programs want only `isatty`, so node:stream is loaded only once a stream is made.
"use strict";

const { inheritLazily } = require("internal/lazy");
const system = native.process;

const base = () => require("internal/descriptor-stream");
const cursor = () => require("internal/readline/cursor");

const isatty = (fd) =>
  Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && system.terminalSize(fd) !== undefined;

function initialize(stream, fd, options) {
  base().call(stream, require("internal/checks").checkCount("fd", fd), options);
  stream.isTTY = true;
}

function ReadStream(fd) {
  if (!(this instanceof ReadStream)) return new ReadStream(fd);
  initialize(this, fd, { readable: true, writable: false });
  this.isRaw = false;
}

ReadStream.prototype.setRawMode = function (mode) {
  const status = system.setRawMode(this.fd, Boolean(mode));
  if (status === 0) this.isRaw = Boolean(mode);
  else this.emit("error", require("internal/system").briefFailure(status, "setRawMode"));
  return this;
};

function WriteStream(fd) {
  if (!(this instanceof WriteStream)) return new WriteStream(fd);
  initialize(this, fd, { readable: false, writable: true, writesAtOnce: true });
  if (this.columns === undefined) [this.columns, this.rows] = system.terminalSize(fd) ?? [];
}

// In bits.
function getColorDepth(env = require("process").env) {
  const { FORCE_COLOR, NO_COLOR, NODE_DISABLE_COLORS, COLORTERM = "", TERM = "", TMUX } = env;
  if (FORCE_COLOR !== undefined) return { "": 4, true: 4, 1: 4, 2: 8, 3: 24 }[FORCE_COLOR] ?? 1;
  if (NO_COLOR || NODE_DISABLE_COLORS || TERM === "dumb") return 1;
  if (TMUX || /^(truecolor|24bit)$/.test(COLORTERM) || /truecolor|kitty/.test(TERM)) return 24;
  if (TERM.includes("256")) return 8;
  return COLORTERM || /^(screen|xterm|vt[12]|rxvt|con|putty)|color|ansi|linux/.test(TERM) ? 4 : 1;
}

Object.assign(WriteStream.prototype, {
  getColorDepth,
  hasColors(count = 16, env = undefined) {
    if (typeof count === "object") return getColorDepth(count) >= 4;
    require("internal/checks").checkInteger("count", count, 2, Number.MAX_SAFE_INTEGER);
    return count <= 2 ** getColorDepth(env);
  },
  getWindowSize() {
    return [this.columns, this.rows];
  },
  _refreshSize() {
    const [columns, rows] = system.terminalSize(this.fd) ?? this.getWindowSize();
    if (columns === this.columns && rows === this.rows) return;
    Object.assign(this, { columns, rows }).emit("resize");
  },
});
for (const name of ["clearLine", "clearScreenDown", "cursorTo", "moveCursor"]) {
  WriteStream.prototype[name] = function (...values) {
    return cursor()[name](this, ...values);
  };
}
inheritLazily(ReadStream.prototype, () => base().prototype);
inheritLazily(WriteStream.prototype, () => base().prototype);

module.exports = { isatty, ReadStream, WriteStream };
