// For each kind of advice that `hunch explain` gives: a slow function, and the same with the advice
// taken. A comment on the slow line has the kind of its finding, and a pattern for the reason.
//
//   hunch bench bench/advice/gains.mjs           measures the gains
//   hunch explain bench/advice/cases.mjs NAME    runs one, as tests/cli/test_advice.py does
import assert from "node:assert";
import * as compiler from "./compiler.mjs";
import * as runtime from "./runtime.mjs";
import * as work from "./work.mjs";

export const cases = { ...work, ...runtime, ...compiler };

if (import.meta.main) {
  const { slow, advised } = cases[process.argv[2]];
  const expected = await advised();
  // However fast the machine is, there are enough samples, and the code gets hot.
  const start = process.cpuUsage();
  const end = Date.now() + 1000;
  let result;
  for (let round = 0; round < 3 || (process.cpuUsage(start).user < 60e3 && Date.now() < end); round++) {
    result = slow();
    if (result instanceof Promise) result = await result;
  }
  assert.deepStrictEqual(result, expected);
}
