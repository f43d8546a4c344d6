// Blob and File.
"use strict";

const { Codec, hasBytes, joinBytes } = require("web/codecs");
const { invalidValue, missingArguments } = require("web/errors");
const { defineInterface, toDictionary, toSequence, toScalarValues } = require("web/interfaces");

function toMediaType(value) {
  const type = `${value}`;
  return /[^ -~]/.test(type) ? "" : type.toLowerCase();
}

// Web IDL's [Clamp] rounds a half to the even neighbour.
function toOffset(value) {
  const rounded = Math.round(+value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

class Blob {
  // Never changed, so slices share them.
  #bytes;
  #type;

  constructor(parts = [], options = undefined) {
    const sources = toSequence("sources", parts).map((part) => {
      if (Object(part) === part && #bytes in part) return part.#bytes;
      return hasBytes(part) ? part : `${part}`;
    });
    const { endings = "transparent", type = "" } = toDictionary("options", options);
    const style = `${endings}`;
    if (style !== "transparent" && style !== "native") throw invalidValue("options.endings", style);
    const encode = (text) =>
      native.encode(style === "native" ? text.replace(/\r\n?/g, "\n") : text, Codec.utf8);
    this.#bytes = joinBytes(
      sources.map((part) => (typeof part === "string" ? encode(part) : part)),
    );
    this.#type = toMediaType(type);
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.#bytes.length, type = "") {
    return Blob.#over(this.#bytes.subarray(toOffset(start), toOffset(end)), type);
  }

  async arrayBuffer() {
    return this.#bytes.slice().buffer;
  }

  async bytes() {
    return this.#bytes.slice();
  }

  async text() {
    return new (require("web/encoding").TextDecoder)().decode(this.#bytes);
  }

  stream() {
    const { DOMException } = require("web/dom-exception");
    throw new DOMException("Hunch has no web streams", "NotSupportedError");
  }

  static #over(bytes, type) {
    const blob = new Blob([], { type });
    blob.#bytes = bytes;
    return blob;
  }

  static {
    defineInterface(this, {
      shown: ["size", "type"],
      clone: (blob) => Blob.#over(blob.#bytes, blob.#type),
    });
  }
}

class File extends Blob {
  #name;
  #lastModified;

  constructor(parts, name, options = undefined) {
    if (arguments.length < 2) throw missingArguments("fileBits", "fileName");
    super(toSequence("fileBits", parts), options);
    this.#name = toScalarValues(name);
    const { lastModified = Date.now() } = toDictionary("options", options);
    this.#lastModified = Number.isFinite(+lastModified) ? Math.trunc(lastModified) : 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }

  static {
    defineInterface(this, {
      shown: ["size", "type", "name", "lastModified"],
      clone: (file) =>
        new File([file], file.#name, { type: file.type, lastModified: file.#lastModified }),
    });
  }
}

module.exports = { Blob, File };
