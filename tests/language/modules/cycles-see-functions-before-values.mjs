import { early, error, readLate } from "./fixtures/cycle.mjs";

export function hoisted() {
  return "hoisted";
}
export const late = "late";

assertEqual([early, error.name, readLate()], ["hoisted", "ReferenceError", "late"]);
