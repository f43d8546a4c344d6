// Instances whose fields each hold one type of value, until a change stores another.

const FIELD = "@{n d b s part}";
const ODD = "@{0.5 -0 4294967296 null undefined true '7' [] Math}";

export default {
  name: "fields",
  weight: 4,
  always: {
    record: ["records[@local & 7]", "records[@{0 1 5}]", "new Entry(@local & 255)"],
    number: ["@record.@{n n d}", "@record.part.n", "@record.s.length"],
    action: ["@record.n = @local & 1023;", "@record.d = @local / 2;"],
  },
  some: {
    condition: ["@record.b"],
    value: [`@record.${FIELD}`],
    place: ["@record.@{n d}", "@record.part.n"],
    action: [
      "@record.n = @record.@{n d};",
      "@record.b = @conditionLeaf;",
      "@record.part = @{@record.part new(Part)(1)};",
      "records[@local & 7] = new Entry(@{@local @storedNumber});",
      `if (@rarely) @record.${FIELD} = ${ODD};`,
      `if (@rarely) @record[["n", "d"][@local & 1]] = ${ODD};`,
    ],
  },
  declarations: {
    "Part|Entry|records": `class Part {
constructor(n) { this.n = n; }
}
class Entry {
d = 0.5;
b = true;
constructor(n) { this.n = n; this.s = "text"; this.part = new Part(n); }
}
var records = Array.from({ length: 8 }, (_, i) => new Entry(i));`,
  },
  changes: {
    "Part|Entry|records": [
      `records[@{0 1 5}].${FIELD} = ${ODD}`,
      `records[@{0 1 5}].part.n = ${ODD}`,
      `records[@{0 1 5}] = new Entry(${ODD})`,
      `Object.assign(records[@{0 1 5}], { ${FIELD}: ${ODD} })`,
      `Object.defineProperty(records[@{0 1 5}], "${FIELD}", { value: ${ODD} })`,
      "records[@{0 1 5}].part = { pad: 0, n: 3 }",
      "delete records[@{0 1 5}].part.n",
    ],
  },
};
