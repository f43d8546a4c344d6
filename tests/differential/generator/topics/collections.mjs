// Maps and sets, of numbers and of objects.
import { loop } from "./control.mjs";

const KEY = "@{@local&7 @local&3 @number&7 @local%4 @local&1?'x':'y'}";

export default {
  name: "collections",
  weight: 3,
  always: {
    maybe: [`cache.get(${KEY})`],
    number: [`(map.get(${KEY}) ?? @number)`],
  },
  some: {
    maybe: [`cache.get(${KEY})`, "partners.get(@receiver)"],
    receiver: [`(cache.get(${KEY}) @{?? ||} @receiver)`],
    number: ["@{map set cache}.size", `(map.has(@local) ? map.get(@local) : 0)`],
    value: ["map.get(@value)", "@maybe"],
    condition: ["@{map set cache}.has(@value)", `@{map set}.has(${KEY})`, "partners.has(@object)"],
    action: [
      `map.set(${KEY}, @storedNumber);`,
      `set.add(${KEY});`,
      `cache.set(${KEY}, @receiver);`,
      "partners.set(@receiver, @receiver);",
      "if (@rarely) @{map cache}.delete(@local & 7);",
      "map.forEach(@mapper);",
      "queue.forEach((item, key) => rotate(key, item, @local));",
    ],
    compound: [
      loop("for (const _ of set@{.keys() .values() ??[]})"),
      loop("for (const [, _] of new Map(map))"),
      loop("for (const [, _] of new Set(set).entries())"),
      loop("for (const _ of new Map(map).@{keys values}())"),
      "for (const [key, item] of queue) rotate(key, item, @local);",
      "for (const key of queue.keys()) rotate(key, @storedNumber, @local);",
      loop("for (const _ of [...map.@{keys values}()])"),
    ],
  },
  declarations: {
    map: 'var map = new Map([[1, 2], ["x", 3], [0.5, 4], [3, 5]]);',
    set: "var set = new Set([0, 2, 7]);",
    cache: "@{const var} cache = new Map();",
    partners: "var partners = new WeakMap();",
    // It adds only a greater key, or refills a few times, so a loop that edits the map ends.
    "queue|rotate": `var queue = new Map([[0, 1], [1, 2], [2, 3]]);
let refills = 20;
function rotate(key, item, a) {
tick(item);
if (a & 1 && key > 0) queue.delete(key@{ +1});
if (key < 12) queue.set(key + @{1 2}, key);
if (key === 9 && refills-- > 0) {
queue.clear();
queue.set(0, 1);
}
}`,
  },
  setups: { cache: "for (const key of [1, 2, 'x']) cache.set(key, @member);" },
  changes: {
    map: ["map.clear()", "map.get = (key) => 18", "Map.prototype.has = () => true", "map = set"],
    set: ["set = new Map([[2, 1]])", "set.delete(2)"],
    cache: ["cache.clear()", "cache.set(@{0 1 3}, @{@member null 4})"],
  },
  summaries: { map: "logAll([...map.values()])", "queue|rotate": "logAll([...queue.keys()])" },
};
