// Variables are used in their registers, which must not show when a later operand assigns one.
test("an assignment in a later operand", () => {
  let x = 1;
  assertEqual(x + (x = 5), 6);
  assertEqual([x, x++, x, --x], [5, 5, 6, 5]);
  assertEqual({ a: x, b: (x = 7), c: x }, { a: 5, b: 7, c: 7 });
  x += x = 10;
  assertEqual(x, 17);
  x = x++;
  assertEqual(x, 17);
  assertEqual(x < (x = 18), true);
  assertEqual(x + (x > 100 ? (x = 0) : 1), 19);
});

test("the object, the key and the callee come before the value", () => {
  const first = [];
  let target = first;
  let i = 0;
  target[i] = ((target = []), (i = 3));
  assertEqual([first, target], [[3], []]);
  let f = () => "old";
  assertEqual(f((f = () => "new")), "old");
});

test("a variable is not written until its value is complete", () => {
  let x = 2;
  x = { a: 1, ["b"]: x };
  assertEqual(x, { a: 1, b: 2 });
  x = 3;
  x = [0, ...[x]];
  assertEqual(x, [0, 3]);
  x = 4;
  x = `${1}${x}`;
  assertEqual(x, "14");
  x = 1 && x;
  assertEqual(x, "14");
  try {
    x = 1 + 2 * x + null.missing;
  } catch {}
  try {
    x = early;
  } catch {}
  assertEqual(x, "14");
  let early = () => early;
});

test("a switch keeps its value", () => {
  let x = 1;
  switch (x) {
    case (x = 2):
      assert(false);
    case 1:
      return;
  }
  assert(false);
});

test("a key is converted once, and after the object is checked", () => {
  let conversions = 0;
  const key = { toString: () => (conversions++, "k") };
  const object = { k: 1 };
  object[key] += 1;
  object[key]++;
  object[key] ||= 0;
  assertThrows(TypeError, () => (null[key] += 1));
  assertEqual([object.k, conversions], [3, 3]);
});

test("constants fold to what they would compute", () => {
  assertEqual([-0, 0 * -1, 1 << 31, -1 >>> 0, -5 >> 1], [-0, -0, -2147483648, 4294967295, -3]);
  assertEqual([~4294967295, 1.9 | 0, -1.9 | 0, 1 << 33, 0 / 0], [0, 1, -1, 2, NaN]);
  assertEqual([!"", !"0", !0n, !NaN], [true, false, true, true]);
});

test("a constant that no operand can reach overwrites no other operand", () => {
  const constants = Array.from({ length: 33000 }, (_, i) => i + 0.5);
  const padding = `if (globalThis.never) [${constants}];`;
  const Padded = eval(`(class extends Object {
    #field = 0;
    set #setter(value) { this.stored = value; }
    constructor(isTwice) {
      ${padding}
      (() => this);
      super();
      if (isTwice) super();
      this.#field = -1.25;
      this.#setter = -2.25;
      return [this.#field, this.stored];
    }
  })`);
  assertEqual(new Padded(false), [-1.25, -2.25]);
  assertThrows(ReferenceError, () => new Padded(true));
});
