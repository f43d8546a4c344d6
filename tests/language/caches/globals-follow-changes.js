// Cached global variables: assigned, redefined and deleted.
function read() { return changing; }
function write(value) { changing = value; }

test("a global is made, assigned often, redefined and deleted", () => {
  assertThrows(ReferenceError, read, "changing is not defined");
  for (let i = 0; i < 50; i++) {
    write(i);
    assertEqual(read(), i);
  }
  Object.defineProperty(globalThis, "changing", { writable: false });
  write("ignored");
  assertEqual(read(), 49);
  let stored;
  Object.defineProperty(globalThis, "changing", { get: () => "got", set: (value) => (stored = value) });
  write("set");
  assertEqual([read(), stored], ["got", "set"]);
  delete globalThis.changing;
  assertThrows(ReferenceError, read);
  assertEqual(typeof changing, "undefined");
});

function readLate() { return late; }
function writeLate(value) { late = value; }
assertThrows(ReferenceError, readLate, "before initialization");
assertThrows(ReferenceError, () => writeLate(1), "before initialization");
let late = 0;
const fixed = 1;

test("lexical declarations", () => {
  for (let i = 0; i < 50; i++) {
    writeLate(i);
    assertEqual(readLate(), i);
  }
  assertThrows(TypeError, () => (fixed = 2), "constant");
});
