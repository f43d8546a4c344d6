// atob and btoa.
"use strict";

const { Codec } = require("web/codecs");
const { missingArguments } = require("web/errors");

function invalid(message) {
  return new (require("web/dom-exception").DOMException)(message, "InvalidCharacterError");
}

function btoa(input) {
  if (arguments.length === 0) throw missingArguments("input");
  const text = `${input}`;
  if (!native.isLatin1(text)) throw invalid("Invalid character");
  return native.decode(native.encode(text, Codec.latin1), Codec.base64);
}

function atob(input) {
  if (arguments.length === 0) throw missingArguments("input");
  const text = `${input}`;
  try {
    return native.decode(Uint8Array.fromBase64(text), Codec.latin1);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (/[^\t\n\f\r +/0-9A-Za-z=]/.test(text)) throw invalid("Invalid character");
    throw invalid("The string to be decoded is not correctly encoded.");
  }
}

module.exports = { atob, btoa };
