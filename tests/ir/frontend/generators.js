function* upTo(end) { for (let i = 0; i < end; i++) yield i; }
let kept;
optimizes("a loop over a generator makes nothing", {
  code(end) { let sum = 0; for (const i of upTo(end)) sum += i; return sum; },
  twin(end) { let sum = 0; for (const i of (kept = upTo(end))) sum += i; return sum; },
  warm: () => [3],
  lacks: "Allocate",
  check(code, twin) { assertEqual([code(5), code(2.5), twin(5), kept.next().done], [10, 3, 10, true]); },
});

const twice = async (n) => n * 2;
optimizes("an async function that never waits makes only its promise", {
  code: (n) => twice(n),
  twin: (n) => Promise.resolve(n * 2),
  warm: () => [3],
  has: "Allocate",
  check(code, twin) { assert(code(4) instanceof Promise && twin(4) instanceof Promise); },
});
