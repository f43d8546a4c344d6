// TextEncoder and TextDecoder.
"use strict";

const { Codec, ChunkDecoder, hasBytes, noBytes } = require("web/codecs");
const { coded, wrongType, checkType } = require("web/errors");
const { defineInterface, toDictionary } = require("web/interfaces");

class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(text = "") {
    return native.encode(`${text}`, Codec.utf8);
  }

  encodeInto(text, destination) {
    checkType("src", "string", text);
    if (native.classOf(destination) !== "Uint8Array")
      throw wrongType("dest", "an instance of Uint8Array", destination);
    const counts = native.writeUtf8(text, destination);
    return { read: counts[0], written: counts[1] };
  }
}
defineInterface(TextEncoder, { shown: ["encoding"] });

// A function from bytes, and whether they are the last, to text. If it is fatal, it gives undefined
// for bytes that are not valid.
function openDecoder(name, isFatal) {
  if (name !== "utf-8") return require("web/encoding-labels").openConverter(name, isFatal);
  const strictly = (bytes, end) =>
    native.isUtf8(bytes, 0, end) ? native.decode(bytes, Codec.utf8, 0, end) : undefined;
  const chunks = new ChunkDecoder(Codec.utf8, isFatal ? strictly : undefined);
  return (bytes, isLast) => chunks.decode(bytes, isLast);
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #decode;
  #isAtStart = true;

  constructor(label = "utf-8", options = undefined) {
    const text = `${label}`;
    const { fatal, ignoreBOM } = toDictionary("options", options);
    const isUsual = text === "utf-8" || text === "utf8";
    this.#encoding = isUsual ? "utf-8" : require("web/encoding-labels").findEncodingName(text);
    this.#fatal = Boolean(fatal);
    this.#ignoreBOM = Boolean(ignoreBOM);
    this.#decode = this.#encoding && openDecoder(this.#encoding, this.#fatal);
    if (this.#decode === undefined) {
      const message = `The "${text}" encoding is not supported`;
      throw coded(RangeError, "ERR_ENCODING_NOT_SUPPORTED", message);
    }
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

  decode(input = noBytes, options = undefined) {
    if (!hasBytes(input)) {
      const expected = "an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView";
      throw wrongType("input", expected, input);
    }
    const isLast = !toDictionary("options", options).stream;
    const text = this.#decode(input, isLast);
    const wasAtStart = this.#isAtStart;
    this.#isAtStart = isLast || (wasAtStart && !text);
    if (text === undefined) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw coded(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", message);
    }
    const hasMark = wasAtStart && text[0] === "\ufeff" && this.#encoding.startsWith("utf-");
    return hasMark && !this.#ignoreBOM ? text.slice(1) : text;
  }
}
defineInterface(TextDecoder, { shown: ["encoding", "fatal", "ignoreBOM"] });

module.exports = { TextEncoder, TextDecoder };
