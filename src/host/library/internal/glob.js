// Patterns of file names: *, ?, **, [a-z], {a,b}, {1..3}, and the groups ?(a|b), *(), +(), @(), !().
"use strict";

const { coded } = require("web/errors");

const anyFolders = Symbol("**");
const mostAlternatives = 100_000;
const characterClasses = {
  alnum: "\\p{L}\\p{Nd}",
  alpha: "\\p{L}",
  blank: "\\p{Zs}\\t",
  digit: "\\p{Nd}",
  lower: "\\p{Ll}",
  punct: "\\p{P}",
  space: "\\s",
  upper: "\\p{Lu}",
  xdigit: "A-Fa-f0-9",
};

// The parts between the bracket at `start` and its partner, and where that ends. Undefined if it
// has no partner.
function splitGroup(text, start, [opening, separator, closing]) {
  const parts = [""];
  for (let i = start + 1, depth = 0; i < text.length; i++) {
    if (text[i] === closing && depth-- === 0) return { parts, end: i + 1 };
    if (text[i] === opening) depth++;
    if (text[i] === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += text[i];
  }
  return undefined;
}

function checkCount(count) {
  if (count <= mostAlternatives) return count;
  throw coded(
    RangeError,
    "ERR_OUT_OF_RANGE",
    `A pattern has over ${mostAlternatives} alternatives`,
  );
}

function expandRange(text) {
  const [, first, last] =
    /^(-?\d+)\.\.(-?\d+)$/.exec(text) ?? /^([a-z])\.\.([a-z])$/i.exec(text) ?? [];
  if (first === undefined) return undefined;
  const isNumber = /\d/.test(first);
  const [from, to] = [first, last].map((end) => (isNumber ? Number(end) : end.charCodeAt(0)));
  const width = /^0\d/.test(first) ? first.length : 0;
  const show = (code) => (isNumber ? `${code}`.padStart(width, "0") : String.fromCharCode(code));
  const length = checkCount(Math.abs(to - from) + 1);
  return Array.from({ length }, (unused, i) => show(Math.min(from, to) + i));
}

function expandBraces(pattern) {
  for (let start = -1; (start = pattern.indexOf("{", start + 1)) >= 0;) {
    const { parts, end } = splitGroup(pattern, start, "{,}") ?? {};
    const choices = parts?.length === 1 ? expandRange(parts[0]) : parts?.flatMap(expandBraces);
    if (choices === undefined) continue;
    const endings = expandBraces(pattern.slice(end));
    checkCount(choices.length * endings.length);
    return choices.flatMap((choice) =>
      endings.map((rest) => pattern.slice(0, start) + choice + rest),
    );
  }
  return [pattern];
}

function translateSet(negation, members) {
  const translate = (all, name) => characterClasses[name] ?? all.replace(/[[\]\\^]/g, "\\$&");
  return `[${negation ? "^" : ""}${members.replace(/\[:(\w+):\]|[^]/g, translate)}]`;
}

// The source of a regular expression.
function translate(text) {
  let source = "";
  for (let i = 0; i < text.length;) {
    const group =
      "?*+@!".includes(text[i]) && text[i + 1] === "(" && splitGroup(text, i + 1, "(|)");
    const set = text[i] === "[" && /^\[([!^]?)(\]?(?:\[:\w+:\]|[^\]])*)\]/.exec(text.slice(i));
    if (group) {
      const choice = `(?:${group.parts.map(translate).join("|")})`;
      const rest = translate(text.slice(group.end));
      if (text[i] === "!") return `${source}(?!${choice}${rest}$).*${rest}`;
      return source + choice + (text[i] === "@" ? "" : text[i]) + rest;
    }
    if (set && set[2] !== "") source += translateSet(set[1], set[2]);
    else if (text[i] === "*") source += text[i - 1] === "*" ? "" : ".*";
    else source += text[i] === "?" ? "." : text[i].replace(/[$()+.[\\\]^{|}]/, "\\$&");
    i += set && set[2] !== "" ? set[0].length : 1;
  }
  return source;
}

// A name itself, a regular expression, or `anyFolders`. Only a written dot matches a leading one.
function compileSegment(text) {
  if (text === "**") return anyFolders;
  if (!/[*?[(]/.test(text)) return text;
  return new RegExp(
    `^${text.startsWith(".") ? "(?!\\.\\.?$)" : "(?!\\.|$)"}${translate(text)}$`,
    "su",
  );
}

// The segments of each alternative.
const compile = (pattern) =>
  expandBraces(pattern).map((each) => each.split(/\/+/).map(compileSegment));

function matchSegments(names, segments) {
  let places = new Set([0]); // how many names the segments so far can have taken
  for (const [index, segment] of segments.entries()) {
    const next = new Set();
    for (let place of places) {
      if (segment === anyFolders) {
        if (index < segments.length - 1) next.add(place);
        while (place < names.length && !names[place].startsWith(".")) next.add(++place);
      } else if (place < names.length) {
        const name = names[place];
        if (typeof segment === "string" ? segment === name : segment.test(name))
          next.add(place + 1);
      }
    }
    places = next;
  }
  return places.has(names.length) || (names.at(-1) === "" && places.has(names.length - 1));
}

function createMatcher(pattern) {
  const alternatives = compile(pattern);
  return (path) => alternatives.some((segments) => matchSegments(path.split(/\/+/), segments));
}

module.exports = { anyFolders, compile, createMatcher };
