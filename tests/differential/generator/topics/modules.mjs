// Imported bindings. A program is one file, so it imports from itself.

const bindings = ({ fileName }) => `export let level = 1, pace = (a) => a - 1;
export const limit = 8;
import { level as theirLevel, pace as theirPace, limit as theirLimit } from "./${fileName}";
import * as library from "./${fileName}";`;

const NAMES = "level|pace|their\\w+|library";

export default {
  name: "modules",
  weight: 1,
  needsModule: true,
  always: { number: ["@{theirLevel theirLimit}"] },
  some: {
    number: ["theirPace(@number)", "library.@{level limit pace(@number)}"],
    action: ["level = @storedNumber;", "if (@rarely) @{level theirLevel library.level} = @local;"],
  },
  declarations: { [NAMES]: bindings },
  changes: { [NAMES]: ["level = @{2 0.5 'high'}", "pace = @{Math.abs (a)=>a undefined}"] },
};
