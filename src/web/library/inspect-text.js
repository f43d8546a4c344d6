// How `inspect` writes strings, numbers and bytes, and in which colours.
"use strict";

const colors = { __proto__: null };
const codes = {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
  gray: [90, 39],
  bgGray: [100, 49],
};
Object.assign(colors, codes);
["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"].forEach((name, i) => {
  colors[name.toLowerCase()] = [30 + i, 39];
  colors[`${name.toLowerCase()}Bright`] = [90 + i, 39];
  colors[`bg${name}`] = [40 + i, 49];
  colors[`bg${name}Bright`] = [100 + i, 49];
});
const aliases = {
  grey: "gray",
  bgGrey: "bgGray",
  faint: "dim",
  conceal: "hidden",
  swapColors: "inverse",
  swapcolors: "inverse",
  crossedout: "strikethrough",
  crossedOut: "strikethrough",
  strikeThrough: "strikethrough",
  doubleUnderline: "doubleunderline",
};
for (const alias in aliases) {
  Object.defineProperty(colors, alias, { value: codes[aliases[alias]], writable: true });
}

const styles = {
  __proto__: null,
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
  module: "underline",
};

const shortEscapes = { "\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\\": "\\" };

// The mark is the quotation mark that will surround the text.
function escapeText(text, mark) {
  return text.replace(/[\0-\x1f\x7f-\x9f\\'\ud800-\udfff]/gu, (character) => {
    if (character === "'") return mark === "'" ? "\\'" : "'";
    const code = character.charCodeAt(0).toString(16).padStart(2, "0");
    const numeric = code.length > 2 ? `u${code}` : `x${code.toUpperCase()}`;
    return `\\${shortEscapes[character] ?? numeric}`;
  });
}

function quote(text) {
  const isFree = (mark) => !text.includes(mark) && !(mark === "`" && text.includes("${"));
  const mark = ["'", '"', "`"].find(isFree) ?? "'";
  return mark + escapeText(text, mark) + mark;
}

const inThrees = (digits) => digits.replace(/\d{3}(?=\d)/g, "$&_");

function showNumber(number, hasSeparators) {
  const text = Object.is(number, -0) ? "-0" : String(number);
  const parts = hasSeparators && /^(-?)(\d+)(\.\d+)?$/.exec(text);
  if (!parts) return text;
  const [, sign, whole, fraction = ""] = parts;
  const padding = (3 - (whole.length % 3)) % 3;
  return sign + inThrees("0".repeat(padding) + whole).slice(padding) + inThrees(fraction);
}

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// "01 02 ... 3 more bytes"
function showHex(source, limit) {
  const rest = native.sizeOf(source) - limit;
  const text = native.decode(source, require("web/codecs").Codec.hex, 0, limit);
  return text.replace(/..(?!$)/g, "$& ") + (rest > 0 ? ` ... ${count(rest, "more byte")}` : "");
}

module.exports = { colors, styles, escapeText, quote, showNumber, count, showHex };
