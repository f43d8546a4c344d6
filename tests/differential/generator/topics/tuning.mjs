// The functions with which benchmarks hide values from the compiler.

export default {
  name: "tuning",
  weight: 1,
  isOwn: true,
  needsModule: true,
  always: { number: ["opaque(@number)"] },
  some: {
    value: ["opaque(@value)"],
    receiver: ["opaque(@receiver)"],
    action: ["blackhole(@value);"],
  },
  declarations: { "opaque|blackhole": 'import { blackhole, opaque } from "hunch:bench";' },
};
