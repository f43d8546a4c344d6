// util.format, which is what `console` does with its arguments.
"use strict";

let inspector;
const inspect = (value, options) => (inspector ??= require("web/inspect")).inspect(value, options);

// Of the options, only separators change a number. Until `inspect` is loaded, its defaults stand.
function showNumber(value, options) {
  const separates = options?.numericSeparator ?? inspector?.inspect.defaultOptions.numericSeparator;
  if (typeof value === "number" && !separates) return Object.is(value, -0) ? "-0" : `${value}`;
  return inspect(value, { ...options, colors: false });
}

// Whether a script gave it a conversion to text, as opposed to a built-in class.
function hasOwnConversion(value) {
  const object = (native.proxyParts(value) ?? [value])[0];
  if (object === null) return false;
  return [object[Symbol.toPrimitive], object.toString].some(
    (method) =>
      typeof method === "function" &&
      !Function.prototype.toString.call(method).includes("[native code]"),
  );
}

function asNumber(value, options, convert) {
  if (typeof value === "symbol") return "NaN";
  const isExact = typeof value === "bigint" && convert !== parseFloat;
  return showNumber(isExact ? value : convert(value), options);
}

const byLetter = {
  s(value, options) {
    if (typeof value === "string") return value;
    if (typeof value === "number" || typeof value === "bigint") return showNumber(value, options);
    if (typeof value !== "object" || value === null || hasOwnConversion(value))
      return String(value);
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  d: (value, options) => asNumber(value, options, Number),
  i: (value, options) => asNumber(value, options, parseInt),
  f: (value, options) => asNumber(value, options, parseFloat),
  j(value) {
    try {
      return JSON.stringify(value);
    } catch (error) {
      if (error instanceof TypeError && /circular/i.test(error.message)) return "[Circular]";
      throw error;
    }
  },
  o: (value, options) =>
    inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: (value, options) => inspect(value, options),
  c: () => "",
};
const conversions = new Map(Object.entries(byLetter));

function formatList(options, values) {
  let text = "";
  let next = 0;
  if (typeof values[0] === "string" && values.length > 1) {
    const template = values[next++];
    let copied = 0;
    for (let at = template.indexOf("%"); at >= 0; at = template.indexOf("%", at + 2)) {
      const letter = template[at + 1];
      const convert = conversions.get(letter);
      if (letter !== "%" && (convert === undefined || next === values.length)) continue;
      text += template.slice(copied, at);
      text += letter === "%" ? "%" : convert(values[next++], options);
      copied = at + 2;
    }
    text += template.slice(copied);
  }
  for (; next < values.length; next++) {
    if (next > 0) text += " ";
    text += typeof values[next] === "string" ? values[next] : inspect(values[next], options);
  }
  return text;
}

module.exports = {
  formatWithOptions: (options, ...values) => formatList(options, values),
  format: (...values) => formatList(undefined, values),
};
