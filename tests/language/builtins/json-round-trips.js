test("keys that repeat, collide in the cache or are indexes", () => {
  assertEqual(Object.entries(JSON.parse('{"a":1,"b":2,"a":3}')), [["a", 3], ["b", 2]]);
  assertEqual(Object.keys(JSON.parse('{"b":1,"1":2,"\\u0030":3,"":4}')), ["0", "1", "b", ""]);
  assertEqual(Object.keys(JSON.parse('{"axmz":1,"aymz":2}')), ["axmz", "aymz"]);
  assertEqual(Object.keys(JSON.parse('{"__proto__":null}')), ["__proto__"]);
  const wide = JSON.stringify(Object.fromEntries(Array.from({ length: 70 }, (_, i) => ["k" + i, i])));
  assertEqual(JSON.stringify(JSON.parse(wide)), wide);
});

test("numbers are rounded once", () => {
  const texts = ["-0", "0.1", "-0.0", "123456789012345", "9007199254740993", "1.005", "1e400", "4E-324"];
  for (const text of texts) assertEqual(JSON.parse(text), Number(text), text);
});

test("an escape is found at any position", () => {
  for (const special of ['"', "\\", "\n", "\x1f", "\xff", "\u20ac"]) {
    for (let i = 0; i < 18; i++) {
      const text = "x".repeat(i) + special + "y".repeat(17 - i);
      assertEqual(JSON.parse(JSON.stringify(text)), text);
    }
  }
  assertEqual(JSON.stringify("\ud800\ud800\udc00\udc00\x01"), '"\\ud800\ud800\udc00\\udc00\\u0001"');
});

test("malformed text", () => {
  const texts = ["", "[1,]", '{"a":1,}', "01", "1.", "-", "1e", '"\t"', '"\\x"', '"\\u12"', '"a', '"\\', "nul"];
  for (const text of texts) assertThrows(SyntaxError, () => JSON.parse(text));
  assertThrows(SyntaxError, () => JSON.parse("[1,\n2 3]"), "position 6 (line 2 column 3)");
});

test("toJSON can change the object that is being written", () => {
  const object = { a: { toJSON: () => (delete object.b, (object.c = 4), 1) }, b: 2, c: 3 };
  assertEqual(JSON.stringify(object), '{"a":1,"c":4}');
});

test("indentation and omitted members", () => {
  assertEqual(
    JSON.stringify({ a: undefined, b: [() => {}], c: { d: Symbol() }, e: [] }, null, 1),
    '{\n "b": [\n  null\n ],\n "c": {},\n "e": []\n}',
  );
});

test("a cycle is an error, and sharing is not", () => {
  const shared = {};
  assertEqual(JSON.stringify([shared, shared]), "[{},{}]");
  shared.self = [shared];
  assertThrows(TypeError, () => JSON.stringify(shared), "circular");
});

test("source text survives a round trip", () => {
  const text = '{"id":12345678901234567890,"list":[1.0,"\\u0041"]}';
  const keepSource = (key, value, { source }) => (source ? JSON.rawJSON(source) : value);
  assertEqual(JSON.stringify(JSON.parse(text, keepSource)), text);
});

test("nesting past the stack is a RangeError", () => {
  assertThrows(RangeError, () => JSON.parse("[".repeat(1e6)));
  assertEqual(JSON.stringify(JSON.parse("[".repeat(200) + "]".repeat(200))).length, 400);
});
