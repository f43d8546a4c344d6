// setTimeout, setInterval and setImmediate, over the event loop's tasks.
"use strict";

const { checkType } = require("internal/errors");

const longestDelay = 2 ** 31 - 1;
// Only those that a script has turned into a number, to clear them by.
const numbered = new Map();
let lastNumber = 0;

class Task {
  #callback;
  #delay;
  #repeats;
  #id = 0;
  #number = 0;
  #keepsAlive = true;
  #isCleared = false;

  // An immediate has no delay.
  constructor(callback, parameters, delay, repeats) {
    checkType("callback", "function", callback);
    this.#callback = () => Reflect.apply(callback, this, parameters);
    this.#delay = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  static clear(task) {
    if (typeof task === "number" || typeof task === "string") task = numbered.get(Number(task));
    if (task instanceof Task) task.close();
  }

  #fire() {
    if (this.#repeats) this.refresh();
    else numbered.delete(this.#number);
    this.#callback();
  }

  refresh() {
    if (this.#isCleared) return this;
    native.stopTask(this.#id);
    this.#id = native.startTask(() => this.#fire(), this.#delay);
    return this.#keepsAlive ? this : this.unref();
  }

  close() {
    this.#isCleared = true;
    native.stopTask(this.#id);
    numbered.delete(this.#number);
    return this;
  }

  ref() {
    native.setKeepsAlive(this.#id, (this.#keepsAlive = true));
    return this;
  }

  unref() {
    native.setKeepsAlive(this.#id, (this.#keepsAlive = false));
    return this;
  }

  hasRef() {
    return this.#keepsAlive;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    this.#number ||= ++lastNumber;
    if (!this.#isCleared) numbered.set(this.#number, this);
    return this.#number;
  }
}

class Timeout extends Task {
  constructor(callback, parameters, delay, repeats) {
    delay = Number(delay);
    super(
      callback,
      parameters,
      delay >= 1 && delay <= longestDelay ? Math.trunc(delay) : 1,
      repeats,
    );
  }
}

class Immediate extends Task {}

module.exports = {
  setTimeout: (callback, delay, ...parameters) => new Timeout(callback, parameters, delay, false),
  setInterval: (callback, delay, ...parameters) => new Timeout(callback, parameters, delay, true),
  setImmediate: (callback, ...parameters) => new Immediate(callback, parameters),
  clearTimeout: (timer) => Task.clear(timer),
  clearInterval: (timer) => Task.clear(timer),
  clearImmediate: (immediate) => Task.clear(immediate),
};

const { setTimeout, setImmediate } = module.exports;
const promisified = Symbol.for("nodejs.util.promisify.custom");
setTimeout[promisified] = (delay, value) =>
  new Promise((resolve) => setTimeout(resolve, delay, value));
setImmediate[promisified] = (value) => new Promise((resolve) => setImmediate(resolve, value));
