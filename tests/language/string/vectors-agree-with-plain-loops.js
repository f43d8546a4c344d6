// Texts of every length around the sizes of a word and of a vector, in both widths, with what
// matters at every place in them.

const lengths = [...Array(35).keys(), 47, 48, 49, 64, 65, 66];
const letters = (length) =>
  Array.from({ length }, (_, i) => String.fromCharCode(97 + ((i * 7) % 20))).join("");
const codesOf = (text) => Array.from({ length: text.length }, (_, i) => text.charCodeAt(i));
const withUnit = (text, at, unit) => [text.slice(0, at), unit, text.slice(at + 1)].join("");
// The same characters. A replacement in a wide text leaves them stored as UTF-16.
const widened = (text) => ("Ā" + text.slice(1)).replace("Ā", text.slice(0, 1));

const forEachPlace = (action) => {
  for (const length of lengths) {
    const text = letters(length);
    for (let at = 0; at < length; at++) action(text, at);
  }
};

test("copies keep every character", () => {
  for (const length of lengths) {
    const text = letters(length);
    const codes = codesOf(text);
    assertEqual(codesOf(`<${text}>`.slice(1, -1)), codes);
    assertEqual(codesOf(`Ā${text}Ā`.slice(1, -1)), codes);
    assertEqual(codesOf([text, "Ā", text].join("")), [...codes, 0x100, ...codes]);
    assertEqual(String.fromCharCode(...codes), text);
    assertEqual(String.fromCharCode(...codes, 0x10161), text + "š");
    assertEqual(text.split("").join(""), text);
  }
});

test("one character decides equality, order and the hash", () => {
  forEachPlace((text, at) => {
    const keys = new Set([text]);
    assert(text === widened(text) && keys.has(widened(text)));
    for (const unit of ["z", "š", "\0"]) {
      const other = withUnit(text, at, unit);
      assert(other !== text && other !== widened(text) && !keys.has(other));
      assertEqual([text < other, widened(text) < other], [unit !== "\0", unit !== "\0"]);
    }
  });
});

test("a needle is found at every place, and not past the ends", () => {
  forEachPlace((text, at) => {
    for (const needle of ["\0", "X\0", "XYZ", "Xš"]) {
      const whole = text.slice(0, at) + needle + text.slice(at);
      for (const haystack of [whole, widened(whole)]) {
        assertEqual([haystack.indexOf(needle), haystack.lastIndexOf(needle)], [at, at]);
        assertEqual(haystack.indexOf(needle, at + 1), -1);
        if (at > 0) assertEqual(haystack.lastIndexOf(needle, at - 1), -1);
      }
    }
  });
  // Both ends of these agree with the text in their low bytes.
  assertEqual(["abc".indexOf("šb"), "abc".lastIndexOf("š"), "abc".indexOf("aţ")], [-1, -1, -1]);
});

test("a search whose ends agree everywhere stays right", () => {
  const needle = "a".repeat(40) + "b" + "a".repeat(40);
  for (const edge of ["", "Ā"]) {
    const text = edge + "a".repeat(3000) + needle + "a".repeat(3000);
    assertEqual(text.indexOf(needle), edge.length + 3000);
    assertEqual(text.lastIndexOf(needle), edge.length + 3000);
    assertEqual(text.indexOf(widened(needle)), edge.length + 3000);
    assertEqual(text.indexOf(needle.replace("b", "Ţ")), -1);
  }
});

test("Latin-1 changes case as any other text does", () => {
  for (let code = 0; code < 256; code++) {
    const text = `1${String.fromCharCode(code)}`;
    assertEqual(text.toUpperCase() + "中", (text + "中").toUpperCase());
    assertEqual(text.toLowerCase() + "中", (text + "中").toLowerCase());
  }
  forEachPlace((text, at) =>
    assertEqual(withUnit(text, at, "É").toLowerCase(), withUnit(text, at, "é")),
  );
});

test("JSON escapes a character at every place", () => {
  const escapes = [
    ['"', '\\"'],
    ["\x1f", "\\u001f"],
    ["\udc00", "\\udc00"],
    ["😀", "😀"],
  ];
  forEachPlace((text, at) => {
    for (const [unit, written] of escapes) {
      const json = JSON.stringify(withUnit(text, at, unit));
      assertEqual(json, `"${withUnit(text, at, written)}"`);
      assertEqual(JSON.parse(json), withUnit(text, at, unit));
    }
  });
});

test("long repetitions and paddings end in the right place", () => {
  for (const piece of ["a", "abc", "āb", letters(700), letters(5000)]) {
    for (const length of [4095, 4096, 5121, 20000, 65535, 65536]) {
      const expected = Array(Math.ceil(length / piece.length))
        .fill(piece)
        .join("");
      assert("".padEnd(length, piece) === expected.slice(0, length));
    }
  }
});
