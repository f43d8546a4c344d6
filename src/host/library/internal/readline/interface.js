// The Interface of node:readline: lines from a stream, prompts and questions. It is a plain function,
// since older code calls it on its own objects.
"use strict";

const EventEmitter = require("events");
const { StringDecoder } = require("string_decoder");
const checks = require("internal/checks");
const { coded, checkArray, checkCount, checkFunction, checkInteger, readSignal, onAbort } = checks;

const state = Symbol("state");
const ask = Symbol("ask");
const lineEnd = /\r\n|[\n\r\u2028\u2029]/;

// Gives it the form that takes a callback.
function toCompleter(completer) {
  if (completer === undefined || checkFunction("completer", completer).length === 2)
    return completer;
  return (line, callback) => {
    const result = completer(line);
    if (typeof result?.then === "function") result.then((value) => callback(null, value), callback);
    else callback(null, result);
  };
}

function Interface(first, output, completer, terminal) {
  if (!(this instanceof Interface)) return new Interface(first, output, completer, terminal);
  EventEmitter.call(this);
  const options = first?.input ? first : { input: first, output, completer, terminal };
  const signal = readSignal(options);
  Object.assign(this, {
    input: options.input,
    output: options.output,
    terminal: Boolean(options.terminal ?? options.output?.isTTY),
    completer: toCompleter(options.completer),
    history: checkArray("history", options.history ?? []),
    historySize:
      options.historySize === Infinity
        ? Infinity
        : checkCount("historySize", options.historySize ?? 30),
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    crlfDelay: Math.max(options.crlfDelay ?? 100, 100),
    escapeCodeTimeout: options.escapeCodeTimeout ?? 500,
    tabSize: checkInteger("tabSize", options.tabSize ?? 8, 1, 2 ** 32 - 1),
    line: "",
    cursor: 0,
    paused: false,
    closed: false,
  });
  this[state] = {
    prompt: options.prompt ?? "> ",
    question: undefined, // its callback, and the prompt before it
    editor: undefined,
    decoder: new StringDecoder("utf8"),
    unfinished: "",
    returnTime: -Infinity,
  };
  this.once(
    "close",
    onAbort(signal, () => this.close()),
  );
  connect(this);
}
Object.setPrototypeOf(Interface.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Interface, EventEmitter);

function connect(owner) {
  const { input, output } = owner;
  const own = owner[state];
  const listen = (source, name, listener) => {
    source.on(name, listener);
    owner.once("close", () => source.removeListener(name, listener));
  };
  if (owner.terminal) {
    own.editor = new (require("internal/readline/editor"))(owner, (line) => accept(owner, line));
    require("internal/readline/keys").emitKeypressEvents(input, owner);
    listen(input, "keypress", (text, key) => own.editor.press(text, key));
    if (output) listen(output, "resize", () => own.editor.refresh());
    input.setRawMode?.(true);
  } else {
    listen(input, "data", (data) => receive(owner, data));
  }
  listen(input, "error", (error) => owner.emit("error", error));
  listen(input, "end", () => {
    const rest = owner.terminal ? owner.line : own.unfinished + own.decoder.end();
    if (rest !== "") accept(owner, rest);
    owner.close();
  });
  input.resume();
}

function takeQuestion(owner) {
  const { question } = owner[state];
  owner[state].question = undefined;
  if (question) owner.setPrompt(question.outerPrompt);
  return question;
}

function accept(owner, line) {
  const question = takeQuestion(owner);
  if (question) question.callback(line);
  else owner.emit("line", line);
}

// The "\n" of a line's end may come in another part than its "\r".
function receive(owner, data) {
  const own = owner[state];
  let text = typeof data === "string" ? data : own.decoder.write(data);
  if (text === "") return;
  const followsReturn =
    own.returnTime !== -Infinity && native.now() - own.returnTime <= owner.crlfDelay;
  own.returnTime = text.endsWith("\r") ? native.now() : -Infinity;
  if (followsReturn && text.startsWith("\n")) text = text.slice(1);
  const lines = text.split(lineEnd);
  lines[0] = own.unfinished + lines[0];
  own.unfinished = lines.pop();
  for (const line of lines) accept(owner, line);
}

function checkOpen(owner) {
  if (owner.closed) throw coded(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
}

Object.defineProperty(Interface.prototype, "columns", {
  get() {
    return this.output?.columns || Infinity;
  },
});

Object.assign(Interface.prototype, {
  setPrompt(prompt) {
    this[state].prompt = prompt;
  },

  getPrompt() {
    return this[state].prompt;
  },

  prompt(keepsCursor) {
    if (this.paused && !this.closed) this.resume();
    if (!this.terminal) return void this._writeToOutput(this.getPrompt());
    if (!keepsCursor) this.cursor = 0;
    return void this[state].editor.refresh();
  },

  // A signal that is aborted calls `onCancel` instead of the callback.
  [ask](query, options, callback, onCancel) {
    checkOpen(this);
    const signal = readSignal(options ?? {});
    if (signal?.aborted) return onCancel();
    if (this[state].question) return this.prompt();
    const forget = onAbort(signal, () => {
      takeQuestion(this);
      this.clearLine();
      onCancel();
    });
    const answer = (line) => {
      forget();
      callback(line);
    };
    this[state].question = { callback: answer, outerPrompt: this.getPrompt() };
    this.setPrompt(query);
    return this.prompt();
  },

  question(query, options, callback = options) {
    if (typeof callback === "function") this[ask](query, options, callback, () => {});
  },

  write(data, key) {
    checkOpen(this);
    if (this.paused) this.resume();
    if (this.terminal) this[state].editor.press(data && `${data}`, key ?? undefined);
    else if (data !== undefined && data !== null) receive(this, data);
  },

  // Programs replace it, to hide a password.
  _writeToOutput(text) {
    this.output?.write(text);
  },

  _refreshLine() {
    this[state].editor?.refresh();
  },

  clearLine() {
    this[state].editor?.clearLine();
  },

  getCursorPos() {
    const editor = this[state].editor ?? new (require("internal/readline/editor"))(this);
    return editor.positionAfter(this.getPrompt() + this.line.slice(0, this.cursor));
  },

  pause() {
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  },

  resume() {
    if (!this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this.input.setRawMode?.(false);
    this.closed = true;
    this.emit("close");
  },

  [Symbol.dispose]() {
    this.close();
  },

  [Symbol.asyncIterator]() {
    const options = { close: ["close"], highWaterMark: 1024 };
    return (this[state].lines ??= require("internal/awaiting-events").iterate(
      this,
      "line",
      options,
      (values) => values[0],
    ));
  },
});

function askForPromise(query, options) {
  return new Promise((resolve, reject) => {
    this[ask](query, options, resolve, () => reject(new checks.AbortError(options.signal)));
  });
}
Interface.prototype.question[Symbol.for("nodejs.util.promisify.custom")] = askForPromise;

module.exports = { Interface, askForPromise };
