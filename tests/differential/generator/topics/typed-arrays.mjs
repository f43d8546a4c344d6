// Typed arrays and data views, over buffers that may be resized or detached.
//
// Which NaN a float holds is left to the engine, so no program reads the bytes of one.
import { loop } from "./control.mjs";

const INTEGERS = "Int8 Uint8 Int16 Uint16 Int32 Uint32";
const TYPE = `@{${INTEGERS} Uint8Clamped Uint8Clamped Float32 Float64}`;

const changesTo = (name) =>
  [
    `_ = new ${TYPE}Array(@{4 8})`,
    "_.buffer.transfer()",
    "_ = new _.constructor(_.buffer.transfer(@{16 1024}))",
    "_ = _.subarray(2)",
    "_ = [1, 2, 3]",
    "Object.defineProperty(_, 'length', { value: 2 })",
  ].map((change) => change.replaceAll("_", name));

export default {
  name: "typed-arrays",
  weight: 3,
  always: {
    probe: ["(@typed[a] = b)", "@typed[a & 15]"],
    number: ["@typed[@index]"],
    place: ["@typed[@index]"],
    action: ["@typed[@index] = @{@number @number @number @value};"],
  },
  some: {
    typed: ["fixed", "fixed", "cells", "stretchy", "mixed[@local & @{1 3}]", `new ${TYPE}Array(@{4 4 600})`],
    number: [
      "@typed.@{length length byteLength}",
      "(@typed[@{@number @local&15 @local/2}] ?? 1)",
      "@typed.@{indexOf(@number) at(@index)}",
      `view.get@{${INTEGERS} Float32 Float64}(@index@{, ,true ,@condition})`,
    ],
    condition: ["((@index) in @typed)"],
    action: [
      `view.set@{${INTEGERS}}(@index, @number@{, ,true ,@condition});`,
      "view.set@{Float32 Float64}(@index, +@number || 0@{, ,true});",
      "@typed[@{@number @local&15}] = @number;",
      "@typed[@local & 3] = @{@condition @value};",
      "@typed.fill(@number, @index);",
      "if (@rarely) store.resize(@{16 24 64});",
    ],
    compound: [
      loop("for (let _ = 0; _ < @{fixed cells stretchy}.length && _ < 9; _++)"),
      loop("for (const _ of @{fixed cells stretchy})"),
    ],
  },
  declarations: {
    fixed: `const fixed = new ${TYPE}Array(8);`,
    cells: `var cells = ${TYPE}Array.of(1, 2, 3, 4, 250, -6, 7.5, 8);`,
    mixed: `var mixed = [new ${TYPE}Array(8), new ${TYPE}Array(8), new Float64Array(8), [1, 2]];`,
    store: "const store = new ArrayBuffer(32, { maxByteLength: 64 });",
    stretchy: `var stretchy = new @{${INTEGERS}}Array(store@{, ,8 ,0,8});`,
    view: "@{var let} view = new DataView(@{store new(ArrayBuffer)(16)});",
  },
  changes: {
    fixed: ["fixed.buffer.transfer()", "fixed.fill(-1)"],
    cells: changesTo("cells"),
    mixed: changesTo("mixed[1]"),
    store: ["store.resize(@{0 8 20 64})", "store.transfer()"],
    view: ["view = new DataView(new ArrayBuffer(@{4 12}))", "view.buffer.transfer()"],
  },
  summaries: { fixed: "logAll(fixed)", cells: "logAll(cells)", stretchy: "logAll(stretchy)" },
};
