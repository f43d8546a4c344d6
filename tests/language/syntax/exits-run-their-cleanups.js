test("each way out of a try passes through its finalizer", () => {
  function run(way) {
    const log = [];
    outer: for (let i = 0; i < 2; i++) {
      try {
        try {
          if (way === "break") break outer;
          if (way === "continue") continue outer;
          if (way === "return") return log;
          if (way === "throw") throw "thrown";
        } finally {
          log.push("inner");
        }
        log.push("after");
      } catch (error) {
        log.push(error);
        break;
      } finally {
        log.push("outer");
      }
      break;
    }
    return log;
  }
  assertEqual(run("none"), ["inner", "after", "outer"]);
  assertEqual(run("break"), ["inner", "outer"]);
  assertEqual(run("continue"), ["inner", "outer", "inner", "outer"]);
  assertEqual(run("return"), ["inner", "outer"]);
  assertEqual(run("throw"), ["inner", "thrown", "outer"]);
});

test("a cancelled return leaves the earlier result alone", () => {
  function run() {
    let result = 1;
    try {
      return result;
    } finally {
      result = 3;
      cancel: try {
        return 2;
      } finally {
        break cancel;
      }
    }
  }
  assertEqual(run(), 1);
});

function logged(log, name, close = () => ({})) {
  return {
    [Symbol.iterator]() {
      return this;
    },
    next: () => ({ done: false }),
    return: () => (log.push(name), close()),
  };
}

test("leaving loops closes their iterators, innermost first", () => {
  const log = [];
  let rounds = 0;
  outer: for (const a of logged(log, "a")) {
    for (const b of logged(log, "b")) {
      if (++rounds === 1) continue;
      if (rounds === 2) continue outer;
      break outer;
    }
  }
  assertEqual(log, ["b", "b", "a"]);
});

test("an error from closing loses to the one that ended the loop", () => {
  const log = [];
  const fail = () => null.missing;
  assertThrows(RangeError, () => {
    for (const item of logged(log, "throw", fail)) throw new RangeError();
  });
  assertThrows(TypeError, () => {
    for (const item of logged(log, "return", fail)) {
      try {
        return;
      } catch {}
    }
  });
  assertEqual(log, ["throw", "return"]);
});

test("a switch on integers", () => {
  function pick(value) {
    switch (value) {
      case -1:
        return "minus";
      case 0:
        return "zero";
      default:
        return "other";
      case 2:
      case 3:
        return "few";
      case 0:
        return "again";
    }
  }
  assertEqual([-1, -0, 1, 2.5, 3, "3", 3n, NaN].map(pick).join(), "minus,zero,other,other,few,other,other,other");
});
