// Async functions and generators, and promises. Their results are logged in the order of the jobs.
import { Rank, above, when } from "../grammar.mjs";
import { loop } from "./control.mjs";
import { suspendingBody } from "./iteration.mjs";

const AWAIT = "@variable = await @awaited;";

const task = (scope) =>
  `async function task(a, b) ${suspendingBody(scope, { isAsync: true }, AWAIT)}`;

const feed = (scope) => {
  const traits = { isAsync: true, isGenerator: true };
  return `async function* feed(a, b) ${suspendingBody(scope, traits, "yield @storedNumber;")}`;
};

const inAsync = (...productions) => when((scope) => scope.isAsync, ...productions);

export default {
  name: "asynchrony",
  weight: 2,
  always: {
    action: [
      above(
        Rank.constructor,
        "@promise.then(log, failed);",
        "task(@number, @local).then(log, failed);",
      ),
      inAsync(AWAIT),
    ],
  },
  some: {
    promise: [
      "task(@number, @local)",
      "drain(feed(@number, @local))",
      "feed(@number, @local).@{next() return(1)}.then((step) => step.value)",
      "Promise.@{race any}([task(@number, 1).catch(caught), @local])",
      "Promise.all([later(@local, 1), @awaited]).then((both) => both[@{0 1}])",
      "Promise.allSettled([task(@number, 1).catch(caught), @awaited]).then((both) => both[1].status)",
      "Promise.resolve(@number).then(@mapper)",
      "atOnce(@{@storedNumber @stored})@{ .catch(caught)}",
      "(async (t) => (await t) - (await @local))(@number)",
    ],
    awaited: [
      "@storedNumber",
      "Promise.resolve(@storedNumber)",
      "(@rarely ? Promise.reject(@local) : @local)",
      "{ then: (resolve) => resolve(@local) }",
      "later(@local, @local)",
    ],
    number: [inAsync("(await @awaited)")],
    compound: [inAsync(loop("for await (const _ of [@local, Promise.resolve(2)])"))],
  },
  declarations: {
    task,
    feed,
    later: "async function later(a, b) { await null; return a - b; }",
    atOnce: "const atOnce = async (a) => @{a a-1 [a].length};",
    drain: `async function drain(source) {
let total = 0;
for await (const item of source) if ((total -= item) < -300) break;
return total;
}`,
  },
  changes: {
    task: [
      `{
const { then } = Promise.prototype;
Promise.prototype.then = function (a, b) { g0++; return then.call(this, a, b); };
}`,
    ],
  },
};
