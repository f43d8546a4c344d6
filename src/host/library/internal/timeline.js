// The marks and measures of `performance`, and their observers.
"use strict";

const {
  coded,
  checkFunction,
  checkObject,
  checkType,
  checkArray,
  invalidValue,
} = require("internal/checks");
const { now, loop, timeOrigin } = native;

const supportedEntryTypes = Object.freeze(["function", "mark", "measure"]);
const observers = new Set();
const lastMarks = new Map(); // times, by name
let entries = [];

const copy = (detail) => (detail === undefined || detail === null ? null : structuredClone(detail));

function checkTime(name, time) {
  if (checkType(name, "number", time) >= 0) return time;
  throw coded(TypeError, "ERR_PERFORMANCE_INVALID_TIMESTAMP", `${time} is not a valid timestamp`);
}

function select(list, name, type) {
  const fits = (entry) =>
    entry.name === (name ?? entry.name) && entry.entryType === (type ?? entry.entryType);
  return list.filter(fits).sort((one, other) => one.startTime - other.startTime);
}

class PerformanceEntry {
  constructor(name, entryType, startTime, duration, detail) {
    Object.assign(this, { name: `${name}`, entryType, startTime, duration, detail });
  }

  toJSON() {
    return { ...this };
  }
}

class PerformanceMark extends PerformanceEntry {
  constructor(name, options) {
    const { startTime = now(), detail } = checkObject("options", options ?? undefined);
    super(name, "mark", checkTime("startTime", startTime), 0, copy(detail));
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceObserverEntryList {
  #entries;

  constructor(list) {
    this.#entries = list;
  }

  getEntries() {
    return select(this.#entries);
  }

  getEntriesByName(name, type) {
    return select(this.#entries, `${name}`, type);
  }

  getEntriesByType(type) {
    return select(this.#entries, undefined, `${type}`);
  }
}

const offer = Symbol("offer");

class PerformanceObserver {
  static supportedEntryTypes = supportedEntryTypes;
  #callback;
  #types = [];
  #records = [];

  constructor(callback) {
    this.#callback = checkFunction("callback", callback);
  }

  observe(options) {
    const { type, entryTypes, buffered } = checkObject("options", options);
    if ((type === undefined) === (entryTypes === undefined)) {
      throw invalidValue("options", options, "must have either `type` or `entryTypes`");
    }
    this.#types = type ? [...this.#types, type] : [...checkArray("options.entryTypes", entryTypes)];
    observers.add(this);
    if (type && buffered) select(entries, undefined, type).forEach((entry) => this[offer](entry));
  }

  disconnect() {
    observers.delete(this);
    this.#types = [];
    this.#records = [];
  }

  takeRecords() {
    return this.#records.splice(0);
  }

  [offer](entry) {
    if (!this.#types.includes(entry.entryType) || this.#records.push(entry) > 1) return;
    loop.setImmediate(() => {
      const records = this.takeRecords();
      if (records.length > 0) this.#callback(new PerformanceObserverEntryList(records), this);
    });
  }
}

function publish(entry) {
  if (entry.entryType !== "function") entries.push(entry);
  for (const observer of observers) observer[offer](entry);
  return entry;
}

function mark(name, options) {
  const entry = publish(new PerformanceMark(name, options));
  lastMarks.set(entry.name, entry.startTime);
  return entry;
}

// From a time or the name of a mark.
function toTime(given) {
  if (given === undefined) return undefined;
  if (typeof given === "number") return checkTime("time", given);
  if (lastMarks.has(`${given}`)) return lastMarks.get(`${given}`);
  throw new (require("web/dom-exception").DOMException)(
    `The "${given}" performance mark has not been set`,
    "SyntaxError",
  );
}

function measure(name, startOrOptions, endMark) {
  checkType("name", "string", name);
  const options =
    typeof startOrOptions === "object" ? { ...startOrOptions } : { start: startOrOptions };
  const [start, end, duration] = [options.start, options.end ?? endMark, options.duration].map(
    toTime,
  );
  if (![start, end, duration].includes(undefined)) {
    const message = "Must not have options.start, options.end, and options.duration specified";
    throw coded(TypeError, "ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS", message);
  }
  const to = end ?? (start !== undefined && duration !== undefined ? start + duration : now());
  const from = start ?? (end !== undefined && duration !== undefined ? end - duration : 0);
  return publish(new PerformanceMeasure(name, "measure", from, to - from, copy(options.detail)));
}

function clear(type, name) {
  entries = entries.filter(
    (entry) => entry.entryType !== type || entry.name !== `${name ?? entry.name}`,
  );
}

function timerify(timed, options) {
  checkFunction("fn", timed);
  if (checkObject("options", options).histogram !== undefined) {
    throw require("internal/absent").lacking("options.histogram", "histograms");
  }
  function wrapper(...values) {
    const start = now();
    const finish = () =>
      publish(new PerformanceEntry(timed.name, "function", start, now() - start, values));
    const result = new.target
      ? Reflect.construct(timed, values)
      : Reflect.apply(timed, this, values);
    if (!new.target && typeof result?.finally === "function") return result.finally(finish);
    finish();
    return result;
  }
  return Object.defineProperties(wrapper, {
    name: { value: `timerified ${timed.name}` },
    length: { value: timed.length },
  });
}

// Since the start, or since the first argument, or between the two.
function eventLoopUtilization(first, second) {
  const current = { idle: loop.idleTime(), active: now() - loop.idleTime() };
  const [later, earlier] = second ? [first, second] : [current, first ?? { idle: 0, active: 0 }];
  const [idle, active] = [later.idle - earlier.idle, later.active - earlier.active];
  return { idle, active, utilization: active / (idle + active) };
}

const methods = {
  mark,
  measure,
  timerify,
  eventLoopUtilization,
  clearMarks(name) {
    clear("mark", name);
    if (name === undefined) lastMarks.clear();
    else lastMarks.delete(`${name}`);
  },
  clearMeasures: (name) => clear("measure", name),
  getEntries: () => select(entries),
  getEntriesByName: (name, type) => select(entries, `${name}`, type),
  getEntriesByType: (type) => select(entries, undefined, `${type}`),
  toJSON: () => ({ timeOrigin, eventLoopUtilization: eventLoopUtilization() }),
};

const classes = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
};

module.exports = { methods, classes };
