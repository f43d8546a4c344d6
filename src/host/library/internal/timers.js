// setTimeout, setInterval and setImmediate. Timers wait in a binary heap here, where the collector
// need not look at them again and again, and share one alarm of the event loop.
"use strict";

const { loop, now, asyncValue, setAsyncValue } = native;
const { apply } = Reflect;

const longestDelay = 2 ** 31 - 1;

const heap = [];
let lastOrder = 0;
let referencedCount = 0;
// The alarm may be earlier than the first timer, but never later.
let alarm = 0;
let alarmTime = Infinity;

// Only those that a script has turned into a number, to clear them by.
const numbered = new Map();
let lastNumber = 0;

const precedes = (one, other) =>
  one.time < other.time || (one.time === other.time && one.order < other.order);

// Puts the timer where it belongs, starting from a gap at this index.
function settle(timer, start) {
  let index = start;
  const takeFrom = (other) => {
    (heap[index] = heap[other]).index = index;
    index = other;
  };
  while (index > 0 && precedes(timer, heap[(index - 1) >> 1])) takeFrom((index - 1) >> 1);
  for (let child; (child = 2 * index + 1) < heap.length; takeFrom(child)) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], timer)) break;
  }
  (heap[index] = timer).index = index;
}

function countReferenced(change) {
  const wasReferenced = referencedCount > 0;
  referencedCount += change;
  if (!wasReferenced || referencedCount === 0) loop.setKeepsAlive(alarm, !wasReferenced);
}

function updateAlarm() {
  if (heap.length === 0 || heap[0].time >= alarmTime) return;
  loop.stop(alarm);
  alarm = loop.setAlarm(fire, (alarmTime = heap[0].time));
  if (referencedCount === 0) loop.setKeepsAlive(alarm, false);
}

function unschedule(timer) {
  if (timer.index < 0) return;
  const last = heap.pop();
  if (last !== timer) settle(last, timer.index);
  timer.index = -1;
  if (timer.keepsAlive) countReferenced(-1);
}

function schedule(timer) {
  timer.time = now() + timer.delay;
  timer.order = ++lastOrder;
  if (timer.index < 0) {
    timer.index = heap.push(timer) - 1;
    if (timer.keepsAlive) countReferenced(1);
  }
  settle(timer, timer.index);
  updateAlarm();
}

// Runs one timer, so that ticks and jobs come between two.
function fire() {
  const timer = heap.length > 0 && heap[0].time <= alarmTime ? heap[0] : undefined;
  alarmTime = Infinity;
  if (timer?.repeats) schedule(timer);
  else if (timer) unschedule(timer);
  updateAlarm();
  if (timer === undefined) return;
  setAsyncValue(timer.asyncValue);
  try {
    apply(timer.callback, timer.owner, timer.parameters);
  } finally {
    if (timer.index < 0) numbered.delete(timer.number);
  }
}

function checkCallback(callback) {
  if (typeof callback === "function") return callback;
  return require("internal/checks").checkFunction("callback", callback);
}

class Timeout {
  #timer; // what the heap holds

  constructor(callback, parameters, givenDelay, repeats) {
    const delay = Number(givenDelay);
    this.#timer = {
      owner: this,
      callback: checkCallback(callback), // undefined once it is cleared
      parameters,
      asyncValue: asyncValue(),
      delay: delay >= 1 && delay <= longestDelay ? Math.trunc(delay) : 1,
      repeats,
      keepsAlive: true,
      time: 0,
      order: 0,
      index: -1, // in the heap
      number: 0,
    };
    schedule(this.#timer);
  }

  refresh() {
    const timer = this.#timer;
    if (timer.callback === undefined) return this;
    schedule(timer);
    if (timer.number !== 0) numbered.set(timer.number, this);
    return this;
  }

  close() {
    const timer = this.#timer;
    unschedule(timer);
    timer.callback = timer.parameters = timer.asyncValue = undefined;
    numbered.delete(timer.number);
    return this;
  }

  #setKeepsAlive(keepsAlive) {
    const timer = this.#timer;
    if (timer.keepsAlive !== keepsAlive && timer.index >= 0) countReferenced(keepsAlive ? 1 : -1);
    timer.keepsAlive = keepsAlive;
    return this;
  }

  ref() {
    return this.#setKeepsAlive(true);
  }

  unref() {
    return this.#setKeepsAlive(false);
  }

  hasRef() {
    return this.#timer.keepsAlive;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    const timer = this.#timer;
    timer.number ||= ++lastNumber;
    if (timer.callback !== undefined) numbered.set(timer.number, this);
    return timer.number;
  }
}

class Immediate {
  #id;
  #keepsAlive = true;

  constructor(callback, parameters) {
    checkCallback(callback);
    this.#id = loop.setImmediate(() => {
      this.#keepsAlive = false;
      apply(callback, this, parameters);
    });
  }

  ref() {
    loop.setKeepsAlive(this.#id, (this.#keepsAlive = true));
    return this;
  }

  unref() {
    loop.setKeepsAlive(this.#id, (this.#keepsAlive = false));
    return this;
  }

  hasRef() {
    return this.#keepsAlive;
  }

  [Symbol.dispose]() {
    loop.stop(this.#id);
    this.#keepsAlive = false;
  }
}

function clearTimeout(given) {
  const isNumber = typeof given === "number" || typeof given === "string";
  const timeout = isNumber ? numbered.get(Number(given)) : given;
  if (timeout instanceof Timeout) timeout.close();
}

module.exports = {
  setTimeout: (callback, delay, ...parameters) => new Timeout(callback, parameters, delay, false),
  setInterval: (callback, delay, ...parameters) => new Timeout(callback, parameters, delay, true),
  setImmediate: (callback, ...parameters) => new Immediate(callback, parameters),
  clearTimeout,
  clearInterval: (timeout) => clearTimeout(timeout),
  clearImmediate(immediate) {
    if (immediate instanceof Immediate) immediate[Symbol.dispose]();
  },
};

for (const name of ["setTimeout", "setImmediate"]) {
  Object.defineProperty(module.exports[name], Symbol.for("nodejs.util.promisify.custom"), {
    enumerable: true,
    get: () => require("timers/promises")[name],
  });
}
