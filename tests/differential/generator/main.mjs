// main.mjs FIRST COUNT: prints the programs for a range of seeds, each as a line of JSON.
import { generateProgram } from "./program.mjs";

const [first, count] = process.argv.slice(2).map(Number);
for (let seed = first; seed < first + count; seed++) {
  console.log(JSON.stringify(generateProgram(seed)));
}
