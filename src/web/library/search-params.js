// URLSearchParams.
"use strict";

const { coded, missingArguments, checkType } = require("web/errors");
const { customInspect, defineHidden, defineInterface, toScalarValues } = require("web/interfaces");

function decode(text) {
  const spaced = text.includes("+") ? text.replaceAll("+", " ") : text;
  return spaced.includes("%") ? native.percentDecode(spaced) : spaced;
}

function parse(query) {
  const pairs = [];
  for (const field of query.split("&")) {
    const equals = field.indexOf("=");
    if (equals >= 0) pairs.push([decode(field.slice(0, equals)), decode(field.slice(equals + 1))]);
    else if (field !== "") pairs.push([decode(field), ""]);
  }
  return pairs;
}

function toPair(item) {
  const pair = Object(item) === item && item[Symbol.iterator] ? [...item] : [];
  if (pair.length === 2) return pair.map(toScalarValues);
  const message = "Each query pair must be an iterable [name, value] tuple";
  throw coded(TypeError, "ERR_INVALID_TUPLE", message);
}

function toPairs(init) {
  if (Object(init) !== init) return parse(toScalarValues(init).replace(/^\?/, ""));
  const iterate = init[Symbol.iterator];
  if (typeof iterate === "function") return Array.from(init, toPair);
  if (iterate !== undefined && iterate !== null)
    throw coded(TypeError, "ERR_ARG_NOT_ITERABLE", "Query pairs must be iterable");
  const keys = Reflect.ownKeys(init).filter((key) =>
    Object.prototype.propertyIsEnumerable.call(init, key),
  );
  return [...new Map(keys.map((key) => [toScalarValues(key), toScalarValues(init[key])]))];
}

// Without a value, any pair with the name matches.
function matcher(givenName, givenValue) {
  const name = toScalarValues(givenName);
  const value = givenValue === undefined ? undefined : toScalarValues(givenValue);
  return (pair) => pair[0] === name && (value === undefined || pair[1] === value);
}

// "{ a, b }", on several lines if it is long.
function showItems(items, { breakLength }) {
  const line = items.join(", ");
  if (items.length === 0) return "{}";
  return line.length > breakLength ? `{\n  ${items.join(",\n  ")} }` : `{ ${line} }`;
}

let pairsOf;

class ParamsIterator extends Iterator {
  #params;
  #select;
  #index = 0;

  constructor(params, select) {
    super();
    this.#params = params;
    this.#select = select;
  }

  next() {
    const pairs = pairsOf(this.#params);
    if (this.#index >= pairs.length) return { value: undefined, done: true };
    return { value: this.#select(pairs[this.#index++]), done: false };
  }

  [customInspect](depth, options, inspect) {
    const rest = pairsOf(this.#params).slice(this.#index);
    const items = rest.map((pair) => inspect(this.#select(pair), options));
    return `URLSearchParams Iterator ${showItems(items, options)}`;
  }
}
Object.defineProperty(ParamsIterator, "name", { value: "URLSearchParams Iterator" });
defineInterface(ParamsIterator);
delete ParamsIterator.prototype.constructor;

// For `URL`, whose query they are.
let createLinked;
let reload;

const serialize = (params) =>
  pairsOf(params)
    .map(([name, value]) => `${native.encodeFormText(name)}=${native.encodeFormText(value)}`)
    .join("&");

class URLSearchParams {
  #pairs;
  #onChange = null;

  constructor(init = undefined) {
    this.#pairs = init === undefined ? [] : toPairs(init);
  }

  get size() {
    return this.#pairs.length;
  }

  append(name, value) {
    if (arguments.length < 2) throw missingArguments("name", "value");
    const pair = [toScalarValues(name), toScalarValues(value)];
    this.#pairs.push(pair);
    this.#onChange?.();
  }

  delete(name, value = undefined) {
    if (arguments.length === 0) throw missingArguments("name");
    const matches = matcher(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#onChange?.();
  }

  get(name) {
    if (arguments.length === 0) throw missingArguments("name");
    return this.#pairs.find(matcher(name))?.[1] ?? null;
  }

  getAll(name) {
    if (arguments.length === 0) throw missingArguments("name");
    return this.#pairs.filter(matcher(name)).map((pair) => pair[1]);
  }

  has(name, value = undefined) {
    if (arguments.length === 0) throw missingArguments("name");
    return this.#pairs.some(matcher(name, value));
  }

  set(name, value) {
    if (arguments.length < 2) throw missingArguments("name", "value");
    const [key, text] = [toScalarValues(name), toScalarValues(value)];
    const first = this.#pairs.find((pair) => pair[0] === key);
    if (first === undefined) {
      this.#pairs.push([key, text]);
    } else {
      first[1] = text;
      this.#pairs = this.#pairs.filter((pair) => pair === first || pair[0] !== key);
    }
    this.#onChange?.();
  }

  sort() {
    this.#pairs.sort((a, b) => (a[0] < b[0] ? -1 : Number(a[0] > b[0])));
    this.#onChange?.();
  }

  entries() {
    return new ParamsIterator(this, (pair) => [pair[0], pair[1]]);
  }

  forEach(callback, thisValue = undefined) {
    checkType("callback", "function", callback);
    for (let i = 0; i < this.#pairs.length; i++)
      callback.call(thisValue, this.#pairs[i][1], this.#pairs[i][0], this);
  }

  keys() {
    return new ParamsIterator(this, (pair) => pair[0]);
  }

  values() {
    return new ParamsIterator(this, (pair) => pair[1]);
  }

  toString() {
    return serialize(this);
  }

  [customInspect](depth, options, inspect) {
    if (depth !== null && depth < 0) return options.stylize("[Object]", "special");
    const items = this.#pairs.map((pair) =>
      pair.map((text) => inspect(text, options)).join(" => "),
    );
    return `${this.constructor.name} ${showItems(items, options)}`;
  }

  static {
    pairsOf = (params) => params.#pairs;
    reload = (params, query) => {
      params.#pairs = parse(query);
    };
    createLinked = (query, onChange) => {
      const params = new URLSearchParams();
      reload(params, query);
      params.#onChange = onChange;
      return params;
    };
  }
}
defineInterface(URLSearchParams);
defineHidden(URLSearchParams.prototype, Symbol.iterator, URLSearchParams.prototype.entries);

module.exports = { URLSearchParams, createLinked, reload, serialize };
