// The checks that the script `sizes` runs on the makers in forms.js. The argument names one.

const hugeDepth = 20000;
const tooDeep = /^RangeError: (Code is nested too deeply|Maximum call stack size exceeded)$|^SyntaxError: .*nested too deeply$/;

function fail(name, size, problem) {
  console.log(`FAILED ${name} at ${size}: ${String(problem).slice(-200)}`);
  process.exitCode = 1;
}

function errorOf(action) {
  try {
    action();
  } catch (error) {
    return String(error);
  }
}

// The stages run out of stack at different depths, so the steps are small enough to meet each.
function checkDepths(name, form) {
  const leastLimit = 32;
  let error;
  for (let size = leastLimit; !error && size < hugeDepth; size = Math.ceil(size * 1.5)) {
    error = errorOf(form(size));
    if (error && (size === leastLimit || !tooDeep.test(error))) fail(name, size, error);
  }
  error = errorOf(form(hugeDepth));
  if (error && !tooDeep.test(error)) fail(name, hugeDepth, error);
}

function checkWorks(name, form, size) {
  const error = errorOf(form(size));
  if (error) fail(name, size, error);
}

function leastTimeOf(form, size) {
  const times = [form(size), form(size), form(size)].map((action) => {
    const start = performance.now();
    action();
    return performance.now() - start;
  });
  return Math.min(...times);
}

// Sixteen times the input would take 256 times as long if the time were quadratic.
function checkGrowth(name, form, size) {
  const [small, large] = [leastTimeOf(form, size / 16), leastTimeOf(form, size)];
  if (large > 80 * small + 100) fail(name, size, `${large} ms, but ${small} ms for a sixteenth`);
}

function checkBoundary(name, form, limit, expected) {
  checkWorks(name, form, limit);
  const error = errorOf(form(limit + 1));
  if (!expected.test(error)) fail(name, limit + 1, error ?? "there is no error");
}

// Goes on from the size that it reached last.
function filling(collection, add) {
  let size = 0;
  return (wanted) => () => {
    for (; size < wanted; size++) add(collection, size);
  };
}

const checks = {
  forms() {
    for (const [name, form] of Object.entries(deepForms)) checkDepths(name, form);
    for (const [name, form] of Object.entries(wideForms)) checkWorks(name, form, 2500);
  },
  growth() {
    for (const [name, form] of Object.entries(deepForms)) checkGrowth(name, form, name === "with" ? 240 : 1024);
    for (const [name, form] of Object.entries(wideForms)) checkGrowth(name, form, 32000);
  },
  scopes() {
    // The function around them is one, and so is the arrow in the innermost.
    checkBoundary("scopes", deepForms["captured scopes"], 4096 - 2, tooDeep);
    checkBoundary("with", deepForms.with, 4096 / 16 - 1, tooDeep);
  },
  entries() {
    const entries = filling(new Map(), (map, i) => map.set(i, i));
    checkBoundary("a Map", entries, 2 ** 25, /^RangeError: A Map or a Set cannot grow/);
  },
  properties() {
    const properties = filling({}, (object) => (object[Symbol()] = 0));
    checkBoundary("an object", properties, 2 ** 24, /^RangeError: Too many properties/);
  },
  patterns() {
    checkBoundary("groups", wideForms.captures, 65535, /^SyntaxError: .*Too many captures$/);
    checkWorks("backtracking", wideForms.backtracking, 1e6);
    const error = errorOf(() => /^(?:(a)|.b?)*$/.test("ab".repeat(2e7)));
    if (!/^RangeError: .*too much memory to backtrack/.test(error)) fail("backtracking", 2e7, error);
  },
};
checks[process.argv[2]]();
