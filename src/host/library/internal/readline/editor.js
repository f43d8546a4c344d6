// Editing a line on a terminal, with the keys of Emacs. The text and the place in it are `line` and
// `cursor` of the interface, since programs read and set them there.
"use strict";

const { stripEscapes, widthOf } = require("web/layout");
const { sequences } = require("internal/readline/cursor");

const mostRemembered = 2048;

// The length of what each of these patterns finds beside the cursor.
const reaches = {
  characterLeft: /[^]$/u,
  characterRight: /^[^]/u,
  wordLeft: /([^\p{L}\p{N}_\s]+|[\p{L}\p{N}_]+)?\s*$/u,
  wordRight: /^(\s+|[^\p{L}\p{N}_\s]+|[\p{L}\p{N}_]+)\s*/u,
  allLeft: /^[^]*/,
  allRight: /^[^]*/,
};

// By the key's name, after "^" for Ctrl or "!" for Alt: a method and its argument.
const bindings = new Map(
  [
    ["left ^b", "move", "characterLeft"],
    ["right ^f", "move", "characterRight"],
    ["^left !b", "move", "wordLeft"],
    ["^right !f", "move", "wordRight"],
    ["home ^a", "move", "allLeft"],
    ["end ^e", "move", "allRight"],
    ["backspace ^h", "erase", "characterLeft"],
    ["delete", "erase", "characterRight"],
    ["^w ^backspace !backspace", "erase", "wordLeft"],
    ["^delete !d !delete", "erase", "wordRight"],
    ["^u", "cut", "allLeft"],
    ["^k", "cut", "allRight"],
    ["up ^p", "recall", 1],
    ["down ^n", "recall", -1],
    ["^y", "paste", false],
    ["!y", "paste", true],
    ["\x1f", "undo", false],
    ["\x1e", "undo", true],
    ["^c", "interrupt"],
    ["^d", "eraseOrClose"],
    ["^l", "clearScreen"],
    ["^z", "suspend"],
    ["return enter", "finishLine"],
    ["tab", "complete"],
  ].flatMap(([keys, ...action]) => keys.split(" ").map((key) => [key, action])),
);

class Editor {
  #row = 0; // of the cursor, below the start of the prompt
  #historyIndex = -1;
  #historyPrefix = "";
  #lastAction;
  #cuts = [];
  #undos = [];
  #redos = [];
  #returnTime = -Infinity;

  // `accept` takes each finished line.
  constructor(owner, accept) {
    this.owner = owner;
    this.accept = accept;
  }

  // Where the cursor is after this text.
  positionAfter(text) {
    const { columns, tabSize } = this.owner;
    let [cols, rows] = [0, 0];
    for (const character of stripEscapes(text)) {
      const width = character === "\t" ? tabSize - (cols % tabSize) : widthOf(character);
      if (character === "\n" || cols + width > columns) [cols, rows] = [0, rows + 1];
      if (character !== "\n") cols += width;
    }
    return cols === columns ? { cols: 0, rows: rows + 1 } : { cols, rows };
  }

  #send(text) {
    this.owner.output?.write(text);
  }

  // For when the cursor is at the start of a fresh row.
  forgetRow() {
    this.#row = 0;
  }

  refresh() {
    const text = this.owner.getPrompt() + this.owner.line;
    const [end, cursor] = [this.positionAfter(text), this.owner.getCursorPos()];
    this.#send(
      sequences.moveCursor(0, -this.#row) + sequences.cursorTo(0) + sequences.clearScreenDown(),
    );
    // A terminal starts the next row only for another character.
    this.owner._writeToOutput(end.cols === 0 && end.rows > 0 ? `${text} ` : text);
    this.#send(sequences.cursorTo(cursor.cols) + sequences.moveCursor(0, cursor.rows - end.rows));
    this.#row = cursor.rows;
  }

  #replace(start, end, text) {
    const { owner } = this;
    const appends = start === owner.line.length && start === owner.cursor;
    if (this.#undos.push([owner.line, owner.cursor]) > mostRemembered) this.#undos.shift();
    owner.line = owner.line.slice(0, start) + text + owner.line.slice(end);
    owner.cursor = start + text.length;
    const staysInRow = owner.columns === Infinity || owner.getCursorPos().rows === this.#row;
    if (appends && staysInRow) owner._writeToOutput(text);
    else this.refresh();
  }

  insert(text) {
    this.#replace(this.owner.cursor, this.owner.cursor, text);
  }

  // Its start and end.
  #span(reach) {
    const { line, cursor } = this.owner;
    const isLeft = reach.endsWith("Left");
    const length =
      reaches[reach].exec(isLeft ? line.slice(0, cursor) : line.slice(cursor))?.[0].length ?? 0;
    return isLeft ? [cursor - length, cursor] : [cursor, cursor + length];
  }

  move(reach) {
    const before = this.owner.getCursorPos();
    this.owner.cursor = this.#span(reach)[reach.endsWith("Left") ? 0 : 1];
    const { cols, rows } = this.owner.getCursorPos();
    const sequence = sequences.moveCursor(cols - before.cols, rows - before.rows);
    if (sequence !== "") this.#send(sequence);
    this.#row = rows;
  }

  erase(reach) {
    const [start, end] = this.#span(reach);
    if (start < end) this.#replace(start, end, "");
  }

  cut(reach) {
    const text = this.owner.line.slice(...this.#span(reach));
    if (text !== "" && this.#cuts.unshift(text) > mostRemembered) this.#cuts.pop();
    this.erase(reach);
  }

  // `again` puts the cut before it in the place of the one just pasted.
  paste(again) {
    if (this.#cuts.length === 0 || (again && this.#lastAction !== "paste")) return;
    const { cursor } = this.owner;
    const start = again ? cursor - this.#cuts[0].length : cursor;
    if (again) this.#cuts.push(this.#cuts.shift());
    this.#replace(start, cursor, this.#cuts[0]);
  }

  undo(redoes) {
    const [from, to] = redoes ? [this.#redos, this.#undos] : [this.#undos, this.#redos];
    if (from.length === 0) return;
    to.push([this.owner.line, this.owner.cursor]);
    [this.owner.line, this.owner.cursor] = from.pop();
    this.refresh();
  }

  // Only lines that start with what has been typed.
  recall(direction) {
    const { history, line, cursor } = this.owner;
    if (this.#lastAction !== "recall")
      [this.#historyIndex, this.#historyPrefix] = [-1, line.slice(0, cursor)];
    let index = this.#historyIndex + direction;
    while (index in history && !history[index].startsWith(this.#historyPrefix)) index += direction;
    if (index < -1 || index >= history.length) return;
    this.#historyIndex = index;
    this.#replace(0, line.length, history[index] ?? this.#historyPrefix);
  }

  interrupt() {
    if (!this.owner.emit("SIGINT")) this.owner.close();
  }

  eraseOrClose() {
    if (this.owner.line === "") this.owner.close();
    else this.erase("characterRight");
  }

  clearScreen() {
    this.#send(sequences.cursorTo(0, 0));
    this.forgetRow();
    this.refresh();
  }

  suspend() {
    if (this.owner.emit("SIGTSTP")) return;
    const process = require("process");
    this.owner.input.setRawMode?.(false);
    process.kill(process.pid, "SIGTSTP"); // returns once it is continued
    this.owner.input.setRawMode?.(true);
    this.owner.emit("SIGCONT");
    this.refresh();
  }

  // Leaves the line on the screen, and starts another.
  clearLine() {
    this.move("allRight");
    this.owner._writeToOutput("\r\n");
    Object.assign(this.owner, { line: "", cursor: 0 });
    this.forgetRow();
    this.#undos = [];
    this.#redos = [];
  }

  #remember(line) {
    const { history, historySize, removeHistoryDuplicates } = this.owner;
    if (historySize === 0 || line.trim() === "") return;
    if (history[0] !== line) {
      if (removeHistoryDuplicates && history.includes(line))
        history.splice(history.indexOf(line), 1);
      if (history.unshift(line) > historySize) history.pop();
    }
    this.owner.emit("history", history);
  }

  finishLine() {
    const { line } = this.owner;
    this.#remember(line);
    this.clearLine();
    this.accept(line);
  }

  // A second Tab lists the choices.
  complete() {
    const { owner } = this;
    const lists = this.#lastAction === "complete";
    owner.pause();
    owner.completer(owner.line.slice(0, owner.cursor), (error, result) => {
      if (owner.closed) return;
      owner.resume();
      if (error) return void owner._writeToOutput(`Tab completion error: ${error}`);
      const [choices, typed] = [result[0].filter(Boolean), result[1]];
      let shared = choices[0] ?? "";
      while (!choices.every((choice) => choice.startsWith(shared))) shared = shared.slice(0, -1);
      if (shared.length > typed.length)
        return this.#replace(owner.cursor - typed.length, owner.cursor, shared);
      if (!lists || choices.length === 0) return;
      owner._writeToOutput(`\r\n${choices.join("  ")}\r\n`);
      this.forgetRow();
      this.refresh();
    });
  }

  press(text, key = {}) {
    const isRestOfReturn =
      key.name === "enter" && native.now() - this.#returnTime <= this.owner.crlfDelay;
    this.#returnTime = key.name === "return" ? native.now() : -Infinity;
    if (isRestOfReturn || key.name === "escape") return;
    const name = (key.ctrl ? "^" : key.meta ? "!" : "") + (key.name ?? key.sequence);
    const [action, argument] =
      (name === "tab" && !this.owner.completer ? [] : bindings.get(name)) ?? [];
    if (action !== undefined) {
      this[action](argument);
    } else if (text && !key.ctrl && !key.meta) {
      text.split(/\r\n|\n|\r/).forEach((part, i) => {
        if (i > 0) this.finishLine();
        if (part !== "") this.insert(part);
      });
    }
    this.#lastAction = action;
  }
}

module.exports = Editor;
