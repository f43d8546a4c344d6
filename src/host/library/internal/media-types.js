// util.MIMEType and util.MIMEParams, by the MIME Sniffing Standard.
"use strict";

const { coded } = require("web/errors");

const token = /^[!#$%&'*+\-.^_`|~A-Za-z0-9]+$/;
const quotable = /^[\t -~\x80-\xff]*$/;
const parameter = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\.?)*)"?[^;]*|([^;]*)))?/gs;

function check(part, form, value, whole = value) {
  if (form.test(value)) return value;
  const message = `The MIME syntax for a ${part} in "${whole}" is invalid`;
  throw coded(TypeError, "ERR_INVALID_MIME_SYNTAX", message);
}

class MIMEParams {
  #values = new Map();

  delete(name) {
    this.#values.delete(`${name}`.toLowerCase());
  }

  get(name) {
    return this.#values.get(`${name}`.toLowerCase()) ?? null;
  }

  has(name) {
    return this.#values.has(`${name}`.toLowerCase());
  }

  set(name, value) {
    const key = check("parameter name", token, `${name}`).toLowerCase();
    this.#values.set(key, check("parameter value", quotable, `${value}`));
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    const show = (value) => (token.test(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`);
    return Array.from(this.#values, ([name, value]) => `${name}=${show(value)}`).join(";");
  }

  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  constructor(input) {
    const text = `${input}`.trim();
    const [, type = "", subtype, rest] = /^([^/]*)\/([^;]*)(.*)$/s.exec(text) ?? [];
    this.#type = check("type", token, type, text).toLowerCase();
    this.#subtype = check("subtype", token, subtype.trimEnd(), text).toLowerCase();
    for (const [, name, quoted, bare] of rest.matchAll(parameter)) {
      const value = quoted?.replace(/\\(.)/gs, "$1") ?? (bare?.trimEnd() || undefined);
      if (value === undefined || !token.test(name) || !quotable.test(value)) continue;
      if (!this.#params.has(name)) this.#params.set(name, value);
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = check("type", token, `${value}`).toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = check("subtype", token, `${value}`).toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = `${this.#params}`;
    return params === "" ? this.essence : `${this.essence};${params}`;
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
