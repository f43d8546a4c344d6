test("sloppy arguments stand for the parameters", () => {
  function assignsParameter(a) {
    a = 2;
    return arguments[0];
  }
  function assignsInClosure(a) {
    (() => a++)();
    return arguments[0];
  }
  function assignsElement(a) {
    arguments[0] = 2;
    return a;
  }
  function leaks(a) {
    Array.prototype.fill.call(arguments, 2);
    return a;
  }
  function callsElement(a, change) {
    arguments[1]();
    return a;
  }
  const change = function () {
    this[0] = 2;
  };
  for (const f of [assignsParameter, assignsInClosure, assignsElement, leaks, callsElement]) {
    assertEqual(f(1, change), 2, f.name);
  }
  assertEqual(assignsElement(), undefined);
});

test("a method named apply may write to them", () => {
  const writer = { apply: (_, list) => (list[0] = 2) };
  function readsLater(a) {
    writer.apply(null, arguments);
    return a;
  }
  function readsInLoop(a) {
    for (let i = 0; ; i++) {
      if (i === 1) return a;
      writer.apply(null, arguments);
    }
  }
  function readsInClosure(a) {
    const read = () => a;
    writer.apply(null, arguments);
    return read();
  }
  for (const f of [readsLater, readsInLoop, readsInClosure]) assertEqual(f(1), 2, f.name);
});

test("strict arguments do not", () => {
  function f(a) {
    "use strict";
    a = 2;
    return arguments[0];
  }
  assertEqual(f(1), 1);
});

test("arguments that are only read", () => {
  const list = (...items) => items;
  function f(a, a) {
    return [a, arguments.length, arguments[2], list.apply(null, arguments)];
  }
  assertEqual(f(1, 2, 3), [2, 3, 3, [1, 2, 3]]);
});

test("more arguments than one instruction lists", () => {
  const count = (...items) => items.length;
  assertEqual(eval(`count(${"count,".repeat(1500)})`), 1500);
  assertEqual(eval(`[${"[],".repeat(1500)},].length`), 1501);
});
