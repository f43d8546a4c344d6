// util.format, which is what `console` does with its arguments.
"use strict";

const { inspect } = require("internal/inspect");

// Whether a script gave it a conversion to text, as opposed to a built-in class.
function hasOwnConversion(object) {
  return [object[Symbol.toPrimitive], object.toString].some(
    (method) =>
      typeof method === "function" &&
      !Function.prototype.toString.call(method).includes("[native code]"),
  );
}

function asNumber(value, convert) {
  if (typeof value === "symbol") return "NaN";
  return inspect(typeof value === "bigint" && convert !== parseFloat ? value : convert(value));
}

const conversions = {
  s(value, options) {
    if (typeof value === "number" || typeof value === "bigint") return inspect(value);
    if (typeof value !== "object" || value === null || hasOwnConversion(value))
      return String(value);
    return inspect(value, { ...options, depth: 0, colors: false });
  },
  d: (value) => asNumber(value, Number),
  i: (value) => asNumber(value, parseInt),
  f: (value) => asNumber(value, parseFloat),
  j(value) {
    try {
      return JSON.stringify(value);
    } catch (error) {
      if (error instanceof TypeError && /circular/i.test(error.message)) return "[Circular]";
      throw error;
    }
  },
  o: (value, options) => inspect(value, { ...options, showHidden: true, depth: 4 }),
  O: (value, options) => inspect(value, options),
  c: () => "",
};

function formatWithOptions(options, ...values) {
  const pieces = [];
  let next = 0;
  if (typeof values[0] === "string" && values.length > 1) {
    const substitute = (whole, letter) => {
      if (letter === "%") return "%";
      return next < values.length ? conversions[letter](values[next++], options) : whole;
    };
    pieces.push(values[next++].replace(/%([sdifjoOc%])/g, substitute));
  }
  for (const value of values.slice(next)) {
    pieces.push(typeof value === "string" ? value : inspect(value, options));
  }
  return pieces.join(" ");
}

module.exports = {
  formatWithOptions,
  format: (...values) => formatWithOptions(undefined, ...values),
};
