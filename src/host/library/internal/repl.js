// The parts of the prompt that deal with the script's values: showing them, and completing names.
"use strict";

const identifier = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;
const wholeIdentifier = new RegExp(`^${identifier.source}$`, "u");
const keywords = `async await break case catch class const continue default delete else extends
  false finally for function import instanceof let new null return static switch this throw true
  try typeof var while yield`.split(/\s+/);
// Listing the keys of a longer array or string would take a noticeable time.
const longestListed = 10000;

const evaluate = eval;
const { then } = Promise.prototype;
// Variables of `let`, `const` and `class` are no properties, but each was typed at some time.
const typedWords = new Set();
let lastResult;

function noteWords(text) {
  for (const [word] of text.matchAll(identifier)) typedWords.add(word);
}

function markHandled(promise) {
  then.call(promise, undefined, () => {});
}

// The result becomes `_`, until the script takes that name for something else.
function show(value, colors) {
  if (Object.is(globalThis._, lastResult)) Reflect.set(globalThis, "_", (lastResult = value));
  return require("web/inspect").inspect(value, { colors });
}

function isVariable(word) {
  try {
    evaluate(`({ ${word} })`);
    return true;
  } catch {
    return false;
  }
}

// What every object inherits would crowd out the rest, so it needs a letter to be typed.
function keysOf(value, typed) {
  const keys = [];
  let object = Object(value);
  const isList = typeof value === "string" || Array.isArray(value) || ArrayBuffer.isView(value);
  if (isList && value.length > longestListed) object = Object.getPrototypeOf(object);
  for (; object !== null; object = Object.getPrototypeOf(object)) {
    if (object !== Object.prototype || typed) keys.push(Object.getOwnPropertyNames(object));
  }
  return keys.flat();
}

// It completes a chain of names, such as `a.b.c`. It may run a getter, but calls no function.
function complete(text) {
  const path = /[\p{ID_Continue}$.]*$/u.exec(text.replaceAll("?.", ".").replaceAll("...", " "))[0];
  const owners = path.split(".");
  const typed = owners.pop();
  const fits = (word) => word.startsWith(typed) && wholeIdentifier.test(word);
  let words = [];
  if (owners.length > 0) {
    if (owners.every((word) => wholeIdentifier.test(word))) {
      words = keysOf(evaluate(owners.join(".")) ?? Object.create(null), typed);
    }
  } else if (typed) {
    const variables = [...typedWords].filter((word) => fits(word) && isVariable(word));
    words = [...keysOf(globalThis, ""), ...keywords, ...variables];
  }
  return { typed, words: [...new Set(words.filter(fits))].sort() };
}

module.exports = { complete, markHandled, noteWords, show };
