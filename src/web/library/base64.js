// atob and btoa.
"use strict";

const { missingArguments } = require("web/errors");

function refuse(message) {
  throw new (require("web/dom-exception").DOMException)(message, "InvalidCharacterError");
}

function btoa(input) {
  if (arguments.length === 0) throw missingArguments("input");
  return native.toBase64(`${input}`) ?? refuse("Invalid character");
}

function atob(input) {
  if (arguments.length === 0) throw missingArguments("input");
  const text = `${input}`;
  const bytes = native.fromBase64(text);
  if (bytes !== undefined) return bytes;
  const hasStranger = /[^\t\n\f\r +/0-9A-Za-z=]/.test(text);
  return refuse(
    hasStranger ? "Invalid character" : "The string to be decoded is not correctly encoded.",
  );
}

module.exports = { atob, btoa };
