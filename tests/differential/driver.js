// Runs the generated programs for a range of seeds, and prints a digest of what each one logs.
//   driver.js FIRST COUNT    or, to print one program as a script of its own:    driver.js SEED
/* global generateProgram, scriptArgs */
"use strict";

function show(value) {
  if (Array.isArray(value)) return `[${Array.from(value.slice(0, 80), show)}]`;
  if (value instanceof Error) return value.name;
  if (Object.is(value, -0)) return "-0";
  return Object(value) === value ? typeof value : `${typeof value} ${value}`;
}

const [first, count] = scriptArgs.slice(1).map(Number);
if (count === undefined) {
  print(`${show}\n${generateProgram(first)}((value) => print(show(value)));`);
}
for (let seed = first; seed < first + count; seed++) {
  let digest = 0;
  (0, eval)(generateProgram(seed))((value) => {
    const text = show(value);
    for (let i = 0; i < text.length; i++) digest = Math.imul(digest ^ text.charCodeAt(i), 0x01000193) + 1;
  });
  print(seed, digest);
}
