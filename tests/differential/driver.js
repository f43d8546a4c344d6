// Runs the generated programs for a range of seeds, and prints a digest of what each one logs.
//   driver.js FIRST COUNT    or, to print one program as a script of its own:    driver.js SEED
/* global generateProgram */
"use strict";

function show(value) {
  if (Array.isArray(value)) return `[${value.slice(0, 80).map((item) => (Array.isArray(item) ? item.length : show(item)))}]`;
  if (value instanceof Error) return value.name;
  if (Object.is(value, -0)) return "-0";
  return Object(value) === value || typeof value === "symbol" ? typeof value : `${typeof value} ${value}`;
}

const [first, count] = process.argv.slice(2).map(Number);
if (count === undefined) {
  console.log(`${show}\n${generateProgram(first)}((...values) => console.log(...values.map(show)));`);
}
for (let seed = first; seed < first + count; seed++) {
  let digest = 0;
  const mix = (number) => (digest = Math.imul(digest ^ number, 0x01000193) + 1);
  const add = (value) => {
    if (typeof value === "number" && Object.is(value | 0, value)) return mix(value);
    const text = show(value);
    for (let i = 0; i < text.length; i++) mix(text.charCodeAt(i));
  };
  (0, eval)(generateProgram(seed))((value, seen = []) => {
    add(value);
    seen.forEach(add);
  });
  console.log(`${seed} ${digest}`);
}
