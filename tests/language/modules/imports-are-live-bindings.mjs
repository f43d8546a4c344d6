import name, { count, increment } from "./fixtures/counter.mjs";
import * as barrel from "./fixtures/barrel.mjs";

test("hot code sees every change", () => {
  const read = () => count + barrel.count + barrel["any name"];
  for (let i = 1; i <= 300; i++) {
    increment();
    assertEqual(read(), 3 * i);
  }
  assertEqual(name, "counter");
});

test("a star leaves out the default and what is ambiguous", () => {
  assertEqual(Object.keys(barrel), ["any name", "count", "increment", "self"]);
  assertEqual(barrel.self, barrel);
});

test("imports cannot be assigned", () => {
  assertThrows(TypeError, () => count++);
  assertThrows(TypeError, () => (barrel.count = 0));
});
