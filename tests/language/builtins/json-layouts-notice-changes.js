// JSON remembers shapes. Each test first shows it the usual case, and then departs from that.

const twice = (value) => (JSON.stringify(value), JSON.stringify(value));

test("toJSON is found wherever it appears later", () => {
  class Point {
    x = 1;
  }
  const values = [new Point(), { y: 2 }, [3]];
  assertEqual(twice(values), '[{"x":1},{"y":2},[3]]');
  Point.prototype.toJSON = () => "point";
  assertEqual(twice(values), '["point",{"y":2},[3]]');
  delete Point.prototype.toJSON;
  Object.setPrototypeOf(Point.prototype, new Proxy({}, { get: () => () => "trap" }));
  assertEqual(twice(values[0]), '"trap"');
  for (const prototype of [Object.prototype, Array.prototype]) {
    prototype.toJSON = () => "all";
    assertEqual(twice(values), '"all"');
    delete prototype.toJSON;
  }
  Object.defineProperty(values[1], "toJSON", { value: () => "hidden" });
  values[2].toJSON = () => "own";
  assertEqual(twice(values.slice(1)), '["hidden","own"]');
});

test("a getter may add toJSON, or change its object, halfway", () => {
  const adds = {
    get b() {
      Object.prototype.toJSON = () => "late";
      return 1;
    },
  };
  const text = JSON.stringify([{ a: 1 }, adds, { a: 1 }]);
  delete Object.prototype.toJSON;
  assertEqual(text, '[{"a":1},{"b":1},"late"]');

  const object = {
    a: { toJSON: () => (delete object.b, (object.c = 4), (object.d = 5), 1) },
    b: 2,
    c: 3,
  };
  assertEqual(JSON.stringify(object), '{"a":1,"c":4}');
  const list = [{ toJSON: () => ((list.length = 1), 0) }, 1, 2];
  assertEqual(JSON.stringify(list), "[0,null,null]");
});

test("any name is written right, in narrow and in wide output", () => {
  for (const name of [
    "",
    "é",
    'q"',
    "\n",
    "š",
    "\ud800",
    ...[28, 29, 30, 31].map((n) => "n".repeat(n)),
  ]) {
    const quoted = JSON.stringify(name);
    const object = { skipped: undefined, [name]: true, z: false, [Symbol("s")]: 1 };
    assertEqual(twice(object), `{${quoted}:true,"z":false}`);
    assertEqual(twice(["Ā", object, null, -1.5]), `["Ā",{${quoted}:true,"z":false},null,-1.5]`);
    assertEqual(JSON.stringify(object, null, 1), `{\n ${quoted}: true,\n "z": false\n}`);
  }
});

test("an object need not go on as the last one did", () => {
  const usual = '{"id":1,"name":2,"size":3}';
  for (const padding of ["", " ".repeat(40), ' ,"Ā"']) {
    const after = (text) => JSON.parse(`[${usual},${usual},${usual},${text}${padding}]`)[3];
    const entriesAfter = (text) => Object.entries(after(text)).join(";");
    assertEqual(entriesAfter('{"id":4}'), "id,4");
    assertEqual(entriesAfter('{"id":4,"name":5}'), "id,4;name,5");
    assertEqual(entriesAfter('{"id":4,"names":5,"size":6}'), "id,4;names,5;size,6");
    assertEqual(entriesAfter('{"id":4,"size":5,"name":6}'), "id,4;size,5;name,6");
    assertEqual(entriesAfter('{"id":4,"name":5,"size":6,"id":7}'), "id,7;name,5;size,6");
    assertEqual(entriesAfter('{"id":4,"name":5,"size":6,"0":7}'), "0,7;id,4;name,5;size,6");
    assertEqual(entriesAfter('{"id":4 , "n\\u0061me" : 5,\n"size":6 }'), "id,4;name,5;size,6");
    for (const wrong of [
      '{"id":4,}',
      '{"id":4"name":5}',
      '{"id":4,"name"5}',
      '{"id":4,"name":5,"size":6',
    ]) {
      assertThrows(SyntaxError, () => after(wrong));
    }
  }
  assertThrows(SyntaxError, () => JSON.parse('{"id":4,"nam'), "Unterminated string");
});

test("numbers on both sides of the short cuts", () => {
  const texts =
    "0 -0 -0.0 7 -7 0.5 2147483648 -2147483649 999999999999999 9007199254740993 0.12345678901234 0.123456789012345678 12345678901234.5 123456789012345.5 1e2 1.5E-2 1e400 -1e-400";
  for (const text of texts.split(" ")) {
    assertEqual(
      [JSON.parse(text), JSON.parse(`[${text},"Ā"]`)[0], Number(text)],
      Array(3).fill((0, eval)(text)),
    );
  }
  for (const wrong of ["-", "01", "-01", "1.", "1.e2", ".5", "1e", "+1", "12345678901234."]) {
    assertThrows(SyntaxError, () => JSON.parse(wrong));
  }
  for (const text of [
    "0.000001",
    "-0.05",
    "12.25",
    "99999999.999999",
    "100000000.5",
    "0.0000015",
  ]) {
    assertEqual(JSON.stringify(Number(text)), text);
  }

  for (let power = 1; power < 1e10; power *= 10) {
    for (const number of [power - 1, power, -power, 2 * power + 3]) {
      assertEqual(JSON.stringify(number), BigInt(number).toString());
    }
  }
  assertEqual(
    JSON.stringify([
      -0,
      0.0001,
      0.00009,
      1e-7,
      0.1 + 0.2,
      999999999999999.9,
      1e15 + 0.5,
      1e21,
      -(2 ** 31),
      NaN,
    ]),
    "[0,0.0001,0.00009,1e-7,0.30000000000000004,999999999999999.9,1000000000000000.5,1e+21,-2147483648,null]",
  );
});
