// node:querystring.
"use strict";

const { coded } = require("web/errors");
const { percentDecode } = require("web/native");

function escape(value) {
  const text = `${value}`;
  if (!text.isWellFormed()) throw coded(URIError, "ERR_INVALID_URI", "URI malformed");
  return encodeURIComponent(text);
}

function unescape(value) {
  const text = `${value}`;
  return text.includes("%") ? percentDecode(text) : text;
}

function toText(value) {
  if (typeof value === "string") return value;
  const isShown = typeof value === "bigint" || typeof value === "boolean" || Number.isFinite(value);
  return isShown ? String(value) : "";
}

function stringify(object, separator, equals, options) {
  if (typeof object !== "object" || object === null) return "";
  const custom = options?.encodeURIComponent;
  const encode = typeof custom === "function" ? custom : querystring.escape;
  let query = "";
  for (const key of Object.keys(object)) {
    const value = object[key];
    const opening = encode(key) + (equals || "=");
    for (const item of Array.isArray(value) ? value : [value])
      query += (query === "" ? "" : separator || "&") + opening + encode(toText(item));
  }
  return query;
}

const decodeField = (text) => unescape(text.includes("+") ? text.replaceAll("+", " ") : text);

// A decoder of the caller's sees a plus as "%20", and need not cope with bad text.
function decoderFor(custom) {
  const decode = typeof custom === "function" ? custom : querystring.unescape;
  if (decode === unescape) return decodeField;
  return (given) => {
    const text = given.replaceAll("+", "%20");
    try {
      return text === "" ? text : decode(text);
    } catch {
      return unescape(text);
    }
  };
}

function parse(query, separator, equals, options) {
  const result = Object.create(null);
  if (typeof query !== "string") return result;
  const maxKeys = typeof options?.maxKeys === "number" ? options.maxKeys : 1000;
  const decode = decoderFor(options?.decodeURIComponent);
  const mark = String(equals || "=");
  const limit = maxKeys > 0 && maxKeys < 2 ** 32 ? maxKeys : undefined;
  for (const field of query.split(String(separator || "&"), limit)) {
    if (field === "") continue;
    const end = field.indexOf(mark);
    const key = decode(end < 0 ? field : field.slice(0, end));
    const value = end < 0 ? "" : decode(field.slice(end + mark.length));
    if (result[key] === undefined) result[key] = value;
    else if (Array.isArray(result[key])) result[key].push(value);
    else result[key] = [result[key], value];
  }
  return result;
}

// Programs may replace `escape` and `unescape`.
const querystring = { escape, unescape, stringify, encode: stringify, parse, decode: parse };

module.exports = querystring;
