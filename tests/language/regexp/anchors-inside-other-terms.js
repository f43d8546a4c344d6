// A pattern that can match only at one end is tried only there. Its lookalikes must not be.
const indexIn = (text, pattern) => text.search(pattern);

test("anchored", () => {
  assertEqual(indexIn("ab ab", /(?=^ab)\w+/), 0);
  assertEqual(indexIn("x ab", /(?=^ab)\w+/), -1);
  assertEqual(indexIn("ab", /\b(?<=^)a/), 0);
  assertEqual(indexIn("ab ab", /ab(?=$)\b/), 3);
  assertEqual(indexIn("ab ab", /(?:ab$){1,2}/), 3);
});

test("not anchored", () => {
  assertEqual(indexIn("x\nab", /(?=^ab)\w+/m), 2);
  assertEqual(indexIn("aa", /(?!^)a/), 1);
  assertEqual(indexIn("ab", /(?<=^a)b/), 1);
  assertEqual(indexIn("xa", /(?:^b)?a/), 1);
  assertEqual(indexIn("xa", /(?=^b|a)a/), 1);
  assertEqual(indexIn("abbb", /a(?=b+$)/), 0);
  assertEqual(indexIn("abbb", /a(?=(?=b+$))/), 0);
  assertEqual(indexIn("abbb", /a(?:b$)*/), 0);
});
