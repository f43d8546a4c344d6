// node:readline/promises.
"use strict";

const { checkObject, readFlag } = require("internal/checks");
const { sequences } = require("internal/readline/cursor");
const base = require("internal/readline/interface");

class Interface extends base.Interface {
  question(query, options) {
    return base.askForPromise.call(this, query, options);
  }
}

// Collects movements of the cursor, to write them at once.
class Readline {
  #stream;
  #commitsEach;
  #pending = "";

  constructor(stream, options) {
    this.#stream = stream;
    this.#commitsEach = readFlag(checkObject("options", options), "autoCommit");
  }

  commit() {
    const text = this.#pending;
    this.rollback();
    return new Promise((resolve) => this.#stream.write(text, () => resolve()));
  }

  rollback() {
    this.#pending = "";
    return this;
  }

  static {
    for (const [name, sequence] of Object.entries(sequences)) {
      Readline.prototype[name] = function (...values) {
        this.#pending += sequence(...values);
        if (this.#commitsEach) this.commit();
        return this;
      };
    }
  }
}

module.exports = { Interface, Readline, createInterface: (...values) => new Interface(...values) };
