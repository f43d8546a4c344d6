// Turns what a terminal sends into "keypress" events.
"use strict";

const { StringDecoder } = require("string_decoder");
const { setTimeout, clearTimeout } = require("internal/timers");

// By the last character of a sequence, or by its number if that character is "~".
const specialKeys = {
  __proto__: null,
  ...{ A: "up", B: "down", C: "right", D: "left", E: "clear", F: "end", H: "home", Z: "tab" },
  ...{ P: "f1", Q: "f2", R: "f3", S: "f4" },
  ...{
    1: "home",
    2: "insert",
    3: "delete",
    4: "end",
    5: "pageup",
    6: "pagedown",
    7: "home",
    8: "end",
  },
  ...{ 200: "paste-start", 201: "paste-end" },
};
[11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].forEach(
  (number, i) => (specialKeys[number] = `f${i + 1}`),
);

const plainKeys = {
  "\r": "return",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
  "\x1b": "escape",
  " ": "space",
};

// An escape sequence, or else one character, which Alt puts an escape before.
const nextKey = /(\x1b?)\x1b([[O])([\d;]*)([^\d;])|(\x1b?)([^])/uy;
const unfinished = /\x1b{1,2}([[O][\d;]*)?$/y;

function describe([sequence, alt, introducer, parameters, last, escape, character]) {
  const key = {
    sequence,
    name: undefined,
    ctrl: false,
    meta: Boolean(alt || escape),
    shift: false,
  };
  if (introducer) {
    const [number, modifier = 1] = parameters.split(";");
    const bits = modifier - 1;
    key.code = introducer + (last === "~" ? number : "") + last;
    key.name = specialKeys[last === "~" ? number : last] ?? "undefined";
    key.shift = (bits & 1) !== 0 || last === "Z";
    key.meta ||= (bits & 10) !== 0;
    key.ctrl = (bits & 4) !== 0;
  } else if (character in plainKeys) {
    key.name = plainKeys[character];
    key.meta ||= character === "\x1b";
  } else if (character <= "\x1a") {
    key.name = String.fromCharCode(character.charCodeAt(0) + 0x60);
    key.ctrl = true;
  } else if (/[\da-z]/i.test(character)) {
    key.name = character.toLowerCase();
    key.shift = key.name !== character;
  }
  return key;
}

const decoding = new WeakSet();

// The stream is read only while it has a listener for keys.
function emitKeypressEvents(stream, options) {
  if (decoding.has(stream)) return;
  decoding.add(stream);
  const decoder = new StringDecoder("utf8");
  let pending = "";
  let timer;

  // The Escape key looks like the start of a sequence, until time has passed.
  function emitKeys(text, mayWait) {
    pending = "";
    for (let index = 0; index < text.length;) {
      unfinished.lastIndex = nextKey.lastIndex = index;
      if (mayWait && unfinished.test(text)) {
        pending = text.slice(index);
        timer = setTimeout(emitKeys, options?.escapeCodeTimeout ?? 500, pending, false);
        return;
      }
      const key = describe(nextKey.exec(text));
      index += key.sequence.length;
      stream.emit("keypress", key.sequence.startsWith("\x1b") ? undefined : key.sequence, key);
    }
  }

  function onData(data) {
    if (stream.listenerCount("keypress") === 0) {
      stream.off("data", onData).on("newListener", onNewListener);
      return;
    }
    clearTimeout(timer);
    emitKeys(pending + (typeof data === "string" ? data : decoder.write(data)), true);
  }

  function onNewListener(name) {
    if (name === "keypress") stream.off("newListener", onNewListener).on("data", onData);
  }

  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
}

module.exports = { emitKeypressEvents };
