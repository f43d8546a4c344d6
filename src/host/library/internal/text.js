// TextEncoder, TextDecoder, atob and btoa.
"use strict";

const { encodings, bytesOf, isBuffer, fittingLength } = require("internal/encodings");
const { coded, wrongType, DOMException } = require("internal/errors");
const { utf8, utf16le, latin1 } = encodings;

class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(text = "") {
    return utf8.encode(`${text}`);
  }

  encodeInto(text, destination) {
    const bytes = utf8.encode(`${text}`.slice(0, destination.length + 1));
    const fitting = bytes.subarray(0, fittingLength(bytes, destination.length));
    destination.set(fitting);
    return { read: utf8.decode(fitting).length, written: fitting.length };
  }
}

// What windows-1252 has where Latin-1 has its second set of control characters.
const windowsCharacters = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

// `unfinished` counts the bytes at the end that start a character and do not complete it.
const decoders = {
  "utf-8": {
    labels: /^(utf-?8|unicode-1-1-utf-8)$/,
    decode: utf8.decode,
    isExact(bytes, text) {
      if (!text.includes("\ufffd")) return true;
      const again = utf8.encode(text);
      return again.length === bytes.length && again.every((byte, i) => byte === bytes[i]);
    },
    unfinished(bytes) {
      for (let count = 1; count <= 3 && count <= bytes.length; count++) {
        const leadingOnes = Math.clz32(~bytes.at(-count) << 24);
        if (leadingOnes !== 1) return leadingOnes > count && leadingOnes <= 4 ? count : 0;
      }
      return 0;
    },
  },
  "utf-16le": {
    labels: /^(utf-16(le)?|ucs-2)$/,
    decode: (bytes) => utf16le.decode(bytes).toWellFormed() + (bytes.length % 2 ? "\ufffd" : ""),
    isExact: (bytes) => bytes.length % 2 === 0 && utf16le.decode(bytes).isWellFormed(),
    unfinished(bytes) {
      const odd = bytes.length % 2;
      return odd + ((bytes[bytes.length - odd - 1] & 0xfc) === 0xd8 ? 2 : 0);
    },
  },
  "windows-1252": {
    labels: /^(windows-1252|cp1252|latin1|l1|iso-?8859-1|(us-)?ascii)$/,
    decode: (bytes) =>
      latin1
        .decode(bytes)
        .replace(/[\x80-\x9f]/g, (c) => windowsCharacters[c.charCodeAt(0) - 0x80]),
    isExact: () => true,
    unfinished: () => 0,
  },
};

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #pending = new Uint8Array(0);
  #isAtStart = true;

  constructor(label = "utf-8", options) {
    const wanted = `${label}`.trim().toLowerCase();
    this.#encoding = Object.keys(decoders).find((name) => decoders[name].labels.test(wanted));
    if (this.#encoding === undefined) {
      throw coded(
        RangeError,
        "ERR_ENCODING_NOT_SUPPORTED",
        `The "${label}" encoding is not supported`,
      );
    }
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  decode(input = new Uint8Array(0), options) {
    if (!ArrayBuffer.isView(input) && !isBuffer(input)) {
      throw wrongType(
        "input",
        "an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView",
        input,
      );
    }
    const decoder = decoders[this.#encoding];
    const all = this.#afterPending(bytesOf(input));
    const bytes = all.subarray(0, all.length - (options?.stream ? decoder.unfinished(all) : 0));
    this.#pending = all.slice(bytes.length);

    const text = decoder.decode(bytes);
    const dropsMark = this.#isAtStart && !this.#ignoreBOM && text.startsWith("\ufeff");
    this.#isAtStart = !options?.stream || (this.#isAtStart && text === "");
    if (this.#fatal && !decoder.isExact(bytes, text)) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw coded(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", message);
    }
    return dropsMark ? text.slice(1) : text;
  }

  #afterPending(bytes) {
    if (this.#pending.length === 0) return bytes;
    const joined = new Uint8Array(this.#pending.length + bytes.length);
    joined.set(this.#pending);
    joined.set(bytes, this.#pending.length);
    return joined;
  }
}

function btoa(data) {
  const text = `${data}`;
  if (/[\u0100-\uffff]/.test(text))
    throw new DOMException("Invalid character", "InvalidCharacterError");
  return latin1.encode(text).toBase64();
}

function atob(data) {
  const text = `${data}`;
  try {
    return latin1.decode(Uint8Array.fromBase64(text));
  } catch {
    throw new DOMException(
      "The string to be decoded is not correctly encoded.",
      "InvalidCharacterError",
    );
  }
}

module.exports = { TextEncoder, TextDecoder, atob, btoa };
