// The class `Console`, which writes to any streams.
"use strict";

const { createMethods, Level } = require("web/console");
const { coded, invalidValue, checkObject, checkInteger } = require("web/errors");

function clearScreen(stream) {
  if (stream.isTTY && require("process").env.TERM !== "dumb") stream.write("\x1b[1;1H\x1b[0J");
}

function checkStream(name, stream) {
  if (typeof stream?.write === "function") return stream;
  const message = `Console expects a writable stream instance for ${name}`;
  throw coded(TypeError, "ERR_CONSOLE_WRITABLE_STREAM", message);
}

const ignore = () => {};

// A stream tells the callback of a failure before it emits that.
function writeQuietly(stream, text) {
  try {
    stream.write(text, (error) => {
      if (error && stream.listenerCount?.("error") === 0) stream.once("error", ignore);
    });
  } catch (error) {
    if (error instanceof RangeError && /call stack/.test(error.message)) throw error;
  }
}

// Each stream may have options of its own, in a Map.
function checkInspectOptions(inspectOptions, colorMode) {
  checkObject("options.inspectOptions", inspectOptions);
  const all = inspectOptions instanceof Map ? [...inspectOptions.values()] : [inspectOptions];
  if (colorMode !== undefined && all.some((options) => options.colors !== undefined)) {
    const message = 'Option "inspectOptions.colors" cannot be used with option "colorMode"';
    throw coded(TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
}

function createOutput(options) {
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = "auto" } = options;
  const { inspectOptions, groupIndentation = 2 } = options;
  checkStream("stdout", stdout);
  checkStream("stderr", stderr);
  if (typeof colorMode !== "boolean" && colorMode !== "auto")
    throw invalidValue("colorMode", colorMode, "must be one of: 'auto', true, false");
  if (inspectOptions !== undefined) checkInspectOptions(inspectOptions, options.colorMode);
  const streamOf = (level) => (level >= Level.warn ? stderr : stdout);
  return {
    groupIndentation: checkInteger("groupIndentation", groupIndentation, 0, 1000),
    write(level, text) {
      if (ignoreErrors) writeQuietly(streamOf(level), `${text}\n`);
      else streamOf(level).write(`${text}\n`);
    },
    hasColours(level) {
      if (colorMode !== "auto") return colorMode;
      return Boolean(streamOf(level).isTTY) && (streamOf(level).getColorDepth?.() ?? 4) > 2;
    },
    inspectOptions: (level) =>
      inspectOptions instanceof Map ? inspectOptions.get(streamOf(level)) : inspectOptions,
    warn: (message) => require("process").emitWarning(message),
    clear: () => clearScreen(stdout),
  };
}

const methodsKey = Symbol("methods");

// The streams and `ignoreErrors` may take the place of the options.
function Console(options, stderr = undefined, ignoreErrors = undefined) {
  if (!new.target) return new Console(options, stderr, ignoreErrors);
  const isStream = !options || typeof options.write === "function";
  const output = createOutput(isStream ? { stdout: options, stderr, ignoreErrors } : options);
  Object.defineProperty(this, methodsKey, { value: createMethods(output) });
  // Bound through the prototype, so that those of a subclass count.
  for (const name of Object.keys(Console.prototype)) this[name] = this[name].bind(this);
}
for (const name of Object.keys(createMethods({}))) {
  Console.prototype[name] = function (...values) {
    this[methodsKey][name](...values);
  };
}
Object.defineProperty(Console, Symbol.hasInstance, {
  value(value) {
    return (this === Console && value === native.console) || this.prototype.isPrototypeOf(value);
  },
});

module.exports = { Console, clearScreen };
