// Compiled code keeps alive only what the interpreter would.

// A WeakRef holds its target until the job ends. Between tasks, no stale word on the stack does.
async function collectEverything() {
  for (let round = 0; round < 3; round++) {
    hunchInternals.gcBeforeNextTask();
    await new Promise((resolve) => setTimeout(resolve, 0));
  }
}

async function assertCollected(watched) {
  await collectEverything();
  assert(watched.deref() === undefined, "it is still alive");
}

test("a closure that a call site has as its constant target", async () => {
  function callOnce(callback) { return callback(1); }
  const watched = (() => {
    const table = [1, 2];
    assertLacks(compile(callOnce, (i) => table[i]).all, /Call\[/);
    return new WeakRef(table);
  })();
  await assertCollected(watched);
  assert(!hunchInternals.isCompiled(callOnce));
  hunchInternals.events();
  compile(callOnce, (i) => i + 5);
  assert(eventsOf("invalidated").some((reason) => reason.includes("collected")));
  assertEqual(callOnce((i) => -i), -1);
});

test("a class whose shape and method the code relies on", async () => {
  function sizeOf(object) { return object.size(); }
  const watched = (() => {
    class Box { size() { return 1; } }
    assertLacks(compile(sizeOf, new Box()).all, /Call\[/);
    return new WeakRef(Box);
  })();
  await assertCollected(watched);
  assertEqual(sizeOf({ size: () => 2 }), 2);
});

test("a buffer whose address is in the code", async () => {
  function read(source) { return source(); }
  const watched = (() => {
    const bytes = new Uint8Array(8);
    assertHas(compile(read, () => bytes[1]).all, /Load\[uint8 \+1\] 0x/);
    return new WeakRef(bytes.buffer);
  })();
  await assertCollected(watched);
  assertEqual(read(() => 3), 3);
});

test("the keys of a dictionary whose own shape the code checks", async () => {
  function readOnce(versionOf) {
    const key = Symbol("one of many");
    const table = { version: 1 };
    for (let i = 0; i < 2000; i++) table["key " + i] = i;
    Reflect.set(table, key, 0); // an assignment would remember its key
    compile(versionOf, table);
    return new WeakRef(key);
  }
  function versionOf(table) { return table.version; }
  await assertCollected(readOnce(versionOf));
  assertEqual(versionOf({ version: 2 }), 2);
});

test("but a shape that no object has just now does not cost the code", async () => {
  function first(object) { return object.seldomSeen; }
  compile(first, JSON.parse('{"seldomSeen": 1}'));
  await collectEverything();
  assertEqual(first(JSON.parse('{"seldomSeen": 2}')), 2);
  assert(hunchInternals.isCompiled(first));
});

test("nor does a constant that dies while the code is running", () => {
  const holder = { step: (0, eval)("(a) => a + 1"), drops: false };
  function drop() {
    if (!holder.drops) return;
    holder.step = null;
    hunchInternals.gc();
    assert(hunchInternals.isCompiled(run), "it was discarded under its frame");
  }
  function run() {
    const result = (0, holder.step)(1);
    Reflect.apply(drop, undefined, []);
    return result;
  }
  compile(run);
  holder.drops = true;
  assertEqual(run(), 2);
});

test("what a generator held at an earlier suspension", async () => {
  function* job(inbox) {
    let data = inbox.pop();
    yield "loaded";
    const size = data.length;
    data = null;
    yield size;
    yield "done";
  }
  function start(data) {
    const running = job([data]);
    running.next();
    running.next();
    return running;
  }
  assertSettles(job, () => start([]).next());
  const [watched, waiting] = (() => {
    const data = [1, 2, 3];
    return [new WeakRef(data), start(data)];
  })();
  await assertCollected(watched);
  assertEqual(waiting.next().value, "done");
});


test("clearing a large generator's dead registers takes few nodes", () => {
  const steps = Array.from({ length: 200 }, (_, i) => `const part${i} = yield; sum += part${i};`);
  const job = (0, eval)(`(function* job() { let sum = 0; ${steps.join("")} return sum; })`);
  function finish() {
    const running = job();
    for (let step = running.next(); ; step = running.next(1)) if (step.done) return step.value;
  }
  while (!hunchInternals.isCompiled(job)) assertEqual(finish(), 200);
  assert(compile(job).all.match(/Store/g).length < 200 * 40);
  assertEqual(finish(), 200);
});
