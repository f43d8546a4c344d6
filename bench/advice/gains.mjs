// What taking each kind of advice gains. See cases.mjs.
import { bench } from "hunch:bench";
import { cases } from "./cases.mjs";

let copies = 0;
const copyOf = (method) => new Function(`return function ${method} // ${copies++}`)();

for (const [name, { isCold, ...forms }] of Object.entries(cases)) {
  bench(name, (run) => (isCold ? copyOf(run)() : run()), {
    params: { form: ["slow", "advised"] },
    setup: ({ form }) => forms[form],
    unit: "us",
    forks: 1,
    time: "100ms",
  });
}
