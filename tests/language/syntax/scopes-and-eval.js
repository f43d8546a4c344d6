test("each iteration has its own variables", () => {
  const readers = [];
  for (let i = 0, first = () => i; i < 2; i++) readers.push(first, () => i);
  for (const item of "ab") readers.push(() => item);
  assertEqual(readers.map((read) => read()), [0, 0, 0, 1, "a", "b"]);
});

test("the dead zone returns with each entry to a block", () => {
  for (let round = 0; round < 2; round++) {
    assertThrows(ReferenceError, () => late, "late");
    let late = round;
  }
  assertThrows(ReferenceError, () => {
    for (const item of [item]);
  });
  assertThrows(ReferenceError, () => {
    switch (1) {
      case 0:
        let skipped;
      case 1:
        skipped = 1;
    }
  });
});

test("a var is undefined on the paths that skip its assignment", () => {
  function read(assigns) {
    try {
      if (assigns) var value = assigns();
    } catch {}
    return value;
  }
  assertEqual([read(() => 1), read(), read(() => null.missing)], [1, undefined, undefined]);
});

test("a sloppy eval adds variables to its caller", function () {
  const shadowed = "outer";
  function run() {
    eval("var shadowed = 'inner'; function added() { return this; }");
    const seen = [shadowed, added() === globalThis];
    delete shadowed;
    return [...seen, shadowed];
  }
  assertEqual(run(), ["inner", true, "outer"]);
  assertEqual(run(), ["inner", true, "outer"]);
});

test("evaluating the same text again shares nothing that a script can see", () => {
  const read = (value) => eval("let own = value; () => own");
  assertEqual([read(1), read(2)].map((closure) => closure()), [1, 2]);
  const strings = () => eval("((s) => s)`text`");
  assert(strings() !== strings());
});

test("completion values", () => {
  assertEqual(eval("1; var x; {}"), 1);
  assertEqual(eval("1; if (false) 2"), undefined);
  assertEqual(eval("do { 2; break } while (true)"), 2);
  assertEqual(eval("try { 3 } finally { 4 }"), 3);
  assertEqual(eval("do try { 3 } finally { 4; break } while (true)"), 4);
});

test("with", () => {
  let hidden = "variable";
  const object = { hidden: 1, shown: 2, self() { return this; }, [Symbol.unscopables]: { hidden: true } };
  with (object) {
    shown++;
    assertEqual([hidden, self() === object, typeof missing], ["variable", true, "undefined"]);
  }
  assertEqual(object.shown, 3);
});

test("a function in a block is also a var", function () {
  assertEqual(hoisted, undefined);
  {
    function hoisted() {}
  }
  assertEqual(typeof hoisted, "function");
});
