// These take time for the elements that an array has, not for its length.
const far = 4_000_000_000;
const byId = () => Object.assign([], { 7: "second", 900_000: "first", [far]: "second" });

test("searching", () => {
  const array = byId();
  assertEqual([array.includes("first"), array.includes("third")], [true, false]);
  assertEqual([array.includes(undefined), array.includes(undefined, far)], [true, false]);
  assertEqual([array.indexOf("second"), array.indexOf("second", 8)], [7, far]);
  assertEqual([array.lastIndexOf("second"), array.lastIndexOf("second", -2)], [far, 7]);
  assertEqual(array.indexOf(undefined), -1);
});

test("copying", () => {
  const joined = [0].concat(byId(), ["last"]);
  assertEqual(Object.keys(joined).map(Number), [0, 8, 900_001, far + 1, far + 2]);
  assertEqual({ ...byId().slice(8) }, { 899_992: "first", [far - 8]: "second" });
  assertEqual(byId().slice(8, -1).length, far - 8);
});

test("sorting", () => {
  const sorted = byId().sort();
  assertEqual([{ ...sorted }, sorted.length], [{ 0: "first", 1: "second", 2: "second" }, far + 1]);
});

test("a getter may add elements on the way, and a prototype may supply them", () => {
  const array = Object.assign([], { 9000: "last" });
  Object.defineProperty(array, 5, { get: () => void (array[6000] = "added") });
  assertEqual(array.indexOf("added"), 6000);

  const heir = Object.setPrototypeOf(Object.assign([], { 9000: "last" }), [, "inherited"]);
  assertEqual(heir.indexOf("inherited"), 1);
});

test("spreading copies elements, and no holes", () => {
  const source = Object.freeze({ 0: "a", 2: "c", name: "n" });
  const copy = { ...source };
  copy[0] = "changed";
  assertEqual(Object.entries(copy).join(" "), "0,changed 2,c name,n");
  assertEqual({ 1: "b", ...source }, { 0: "a", 1: "b", 2: "c", name: "n" });
  const { 0: first, ...rest } = source;
  assertEqual([first, rest], ["a", { 2: "c", name: "n" }]);
  assertEqual({ ...[1, , 3] }, { 0: 1, 2: 3 });
});
