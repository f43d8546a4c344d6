// util.format, which is what `console` does with its arguments.
"use strict";

let inspector;
const inspect = (value, options) => (inspector ??= require("web/inspect")).inspect(value, options);

// No option changes a small integer.
function showNumber(value, options) {
  if (Number.isInteger(value) && value > 0 && value < 1000) return `${value}`;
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

const conversions = {
  __proto__: null,
  s(value, options) {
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

function formatWithOptions(options, ...values) {
  let text = "";
  let next = 0;
  if (typeof values[0] === "string" && values.length > 1) {
    const template = values[next++];
    let copied = 0;
    for (let at = template.indexOf("%"); at >= 0; at = template.indexOf("%", at + 2)) {
      const letter = template[at + 1];
      if (letter !== "%" && (!(letter in conversions) || next === values.length)) continue;
      text += template.slice(copied, at);
      text += letter === "%" ? "%" : conversions[letter](values[next++], options);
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
  formatWithOptions,
  format: (...values) => formatWithOptions(undefined, ...values),
};
