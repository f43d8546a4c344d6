// Modules that are imported by a "data:" URL.
"use strict";

const { Buffer } = require("buffer");
const { coded } = require("web/errors");

// Gives the text of a module, or for JSON its exports.
module.exports = function readDataUrl(url, wantsJson) {
  const [, type = "", parameters = "", body] = /^data:([^;,]*)([^,]*),([^#]*)/.exec(url) ?? [];
  const wanted = wantsJson ? /^application\/json$/i : /^(text|application)\/javascript$/i;
  if (!wanted.test(type.trim())) {
    throw coded(RangeError, "ERR_UNKNOWN_MODULE_FORMAT", `Unknown module format: ${type}`);
  }
  const decoded = body.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll("%", ""), "hex").toString(),
  );
  const text = parameters.endsWith(";base64") ? Buffer.from(decoded, "base64").toString() : decoded;
  return wantsJson ? { default: JSON.parse(text) } : text;
};
