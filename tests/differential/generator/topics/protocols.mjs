// Protocols, and their extension to classes while code that uses them is hot.
import { Rank, above } from "../grammar.mjs";

const EXTENSION = "@{Sized Sized Ranked}.extend(@implementor, { size(a) @methodBody })";
const NAMES = "Sized|Ranked";

export default {
  name: "protocols",
  weight: 2,
  isOwn: true,
  needsModule: true,
  always: {
    probe: ["Sized.@{satisfies size}(instances[a & 31])"],
    implementor: ["@class", "@class", "@{Array Number String Object Map}"],
    tested: ["instances[@local & @{1 7 31}]", "@{@receiver @receiver @value @array}"],
    condition: ["@{Sized Sized Ranked}.satisfies(@tested)"],
    number: [above(Rank.method, "Sized.size(instances[@local & @{0 1 7 31}], @number)")],
  },
  some: {
    condition: [
      "(@tested instanceof @{Sized Ranked})",
      "Sized.extendedBy(@class)",
      "isa(@class, Sized)",
    ],
    number: [
      above(
        Rank.method,
        "@{Sized Ranked}.size(@tested, @number)",
        "((t) => (Sized.satisfies(t) ? Sized.size(t, 1) : 0))(@tested)",
      ),
    ],
  },
  declarations: {
    [NAMES]: `import { protocol, isa } from "hunch:protocol";
const Sized = protocol("Sized", ["size"]), Ranked = protocol("Ranked", ["rank"], [Sized]);`,
  },
  setups: { [NAMES]: "Sized.extend(@{K0 K0 K0 @implementor}, { size(a) @methodBody });" },
  changes: { [NAMES]: [EXTENSION] },
};
