// URL. The parser is in the folder "url", one above this.
"use strict";

const { coded, missingArguments } = require("web/errors");
const { defineInterface } = require("web/interfaces");

// A record is an array of the text and these offsets into it:
//
//   https://user:secret@example.com:8080/path?query#fragment
//         1     2       3          4    5,6  7     8
const schemeEnd = 1;
const usernameEnd = 2;
const hostStart = 3;
const hostEnd = 4;
const portEnd = 5;
const pathStart = 6;
const queryStart = 7;
const fragmentStart = 8;

const tryParse = (input, base) =>
  native.parseUrl(`${input}`, base === undefined ? undefined : `${base}`);

function parse(input, base) {
  const record = tryParse(input, base);
  if (record !== undefined) return record;
  const error = Object.assign(coded(TypeError, "ERR_INVALID_URL", "Invalid URL"), { input });
  throw base === undefined ? error : Object.assign(error, { base });
}

const schemesWithOrigin = ["http:", "https:", "ws:", "wss:", "ftp:"];
const unlessBare = (text) => (text.length > 1 ? text : "");

// Lets `URL.parse` hand its record to the constructor.
let parsed;

class URL {
  #stored;
  #params = null;
  // Changes to the parameters are written into the text only when that is read.
  #isQueryStale = false;

  constructor(url, base = undefined) {
    if (arguments.length === 0) throw missingArguments("url");
    const record = parsed;
    parsed = undefined;
    this.#stored = record ?? parse(`${url}`, base === undefined ? undefined : `${base}`);
  }

  static parse(url, base = undefined) {
    if (arguments.length === 0) throw missingArguments("url");
    parsed = tryParse(url, base);
    return parsed === undefined ? null : new URL("");
  }

  static canParse(url, base = undefined) {
    if (arguments.length === 0) throw missingArguments("url");
    return tryParse(url, base) !== undefined;
  }

  get #record() {
    if (this.#isQueryStale) {
      const query = require("web/search-params").serialize(this.#params);
      this.#stored = native.changeUrl(this.#stored[0], "search", query);
      this.#isQueryStale = false;
    }
    return this.#stored;
  }

  #part(start, end, skipped = 0) {
    const record = this.#record;
    return record[0].slice(record[start] + skipped, record[end]);
  }

  #change(part, value) {
    const text = `${value}`;
    this.#stored = native.changeUrl(this.#record[0], part, text);
  }

  #reloadParams() {
    if (this.#params) require("web/search-params").reload(this.#params, this.#query);
  }

  get #query() {
    return this.#part(queryStart, fragmentStart, 1);
  }

  toString() {
    return this.#record[0];
  }

  get href() {
    return this.#record[0];
  }

  set href(value) {
    this.#stored = parse(`${value}`);
    this.#isQueryStale = false;
    this.#reloadParams();
  }

  get origin() {
    const protocol = this.#protocol;
    if (schemesWithOrigin.includes(protocol))
      return `${protocol}//${this.#part(hostStart, portEnd)}`;
    const inner = protocol === "blob:" ? URL.parse(this.#part(pathStart, queryStart)) : null;
    return /^https?:$/.test(inner?.protocol) ? inner.origin : "null";
  }

  get #protocol() {
    return this.#stored[0].slice(0, this.#stored[schemeEnd]);
  }

  get protocol() {
    return this.#protocol;
  }

  set protocol(value) {
    this.#change("protocol", value);
  }

  get username() {
    return this.#part(schemeEnd, usernameEnd, "//".length);
  }

  set username(value) {
    this.#change("username", value);
  }

  get password() {
    return this.#part(usernameEnd, hostStart).slice(1, -1);
  }

  set password(value) {
    this.#change("password", value);
  }

  get host() {
    return this.#part(hostStart, portEnd);
  }

  set host(value) {
    this.#change("host", value);
  }

  get hostname() {
    return this.#part(hostStart, hostEnd);
  }

  set hostname(value) {
    this.#change("hostname", value);
  }

  get port() {
    return this.#part(hostEnd, portEnd, 1);
  }

  set port(value) {
    this.#change("port", value);
  }

  get pathname() {
    return this.#part(pathStart, queryStart);
  }

  set pathname(value) {
    this.#change("pathname", value);
  }

  get search() {
    return unlessBare(this.#part(queryStart, fragmentStart));
  }

  set search(value) {
    this.#change("search", value);
    this.#reloadParams();
  }

  get searchParams() {
    this.#params ??= require("web/search-params").createLinked(this.#query, () => {
      this.#isQueryStale = true;
    });
    return this.#params;
  }

  get hash() {
    const record = this.#record;
    return unlessBare(record[0].slice(record[fragmentStart]));
  }

  set hash(value) {
    this.#change("hash", value);
  }

  toJSON() {
    return this.#record[0];
  }
}
defineInterface(URL, {
  shown: `href origin protocol username password host hostname port pathname search searchParams
    hash`.split(/\s+/),
});

module.exports = { URL };
