// Runs one benchmark in this process, and tells a listener how it goes.
"use strict";

const loopFile = "hunch:bench";
// The compiler must take the state to be new, and all memory to be changed, at every call.
const loops = {
  plain: `return function benchmarkLoop(count) {
  for (let i = 0; i < count; i++) blackhole(fn(opaque(state)));
};`,
  awaiting: `return async function benchmarkLoop(count) {
  for (let i = 0; i < count; i++) blackhole(await fn(opaque(state)));
};`,
};
// Beside a call that takes longer, it makes no difference whether the loop is compiled.
const slowCallNanoseconds = 1e5;

const isHarness = (text) => text.includes("node:internal/bench/");
const isLoop = (text) => text.includes(`${loopFile}:`);

function describeError(system, thrown) {
  const lines = system.describeError(thrown).split("\n");
  // A report opens with the place, its source line and a caret.
  if (isHarness(lines[0])) lines.splice(0, 3);
  return lines.filter((line) => !isHarness(line) && !isLoop(line)).join("\n");
}

function finish(system, result) {
  return result instanceof Promise ? system.settle(result) : result;
}

// Each benchmark gets a loop of its own, and so feedback of its own.
function createLoop(system, fn, state) {
  const { blackhole, opaque } = system.module;
  const create = (text) => system.compile(text, loopFile)(fn, state, blackhole, opaque);
  const first = fn(state);
  if (!(first instanceof Promise)) return create(loops.plain);
  system.settle(first);
  const loop = create(loops.awaiting);
  return (count) => system.settle(loop(count));
}

function iterate(system, trial, state, send) {
  const loop = createLoop(system, trial.fn, state);
  system.resetMeter();
  for (let i = 0; i < trial.warmups + trial.iterations; i++) {
    const isWarmup = i < trial.warmups;
    const time = isWarmup ? trial.warmupTime : trial.time;
    const outcome = system.runIteration(loop, time, !isWarmup);
    const { calls, nanoseconds, bytes, isIdle, events } = outcome;
    const isSlow = nanoseconds / calls > slowCallNanoseconds;
    send({
      isWarmup,
      isIdle,
      nanoseconds: nanoseconds / (calls * trial.operations),
      bytes: bytes / (calls * trial.operations),
      events: events.filter(({ place }) => !isHarness(place) && !(isSlow && isLoop(place))),
    });
  }
}

// It sends each iteration, for one operation, and then {hotInstructions} or else {error}.
function runTrial(system, trial, send) {
  const { setup, teardown, params } = trial;
  try {
    const state = setup ? finish(system, setup({ ...params })) : { ...params };
    try {
      iterate(system, trial, state, send);
    } finally {
      finish(system, teardown?.(state));
    }
    send({ hotInstructions: system.takeHotInstructions() });
  } catch (thrown) {
    system.takeHotInstructions();
    send({ error: describeError(system, thrown) });
  }
}

module.exports = { runTrial };
