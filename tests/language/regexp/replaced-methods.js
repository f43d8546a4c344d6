function whileReplaced(object, key, descriptor, action) {
  const original = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, descriptor);
  try {
    return action();
  } finally {
    Object.defineProperty(object, key, original);
  }
}

test("exec is noticed however often it is replaced", () => {
  const original = RegExp.prototype.exec;
  for (let i = 0; i < 20; i++) {
    assertEqual("aa".replace(/a/g, "b"), "bb");
    RegExp.prototype.exec = () => null;
    assertEqual(["aa".replace(/a/g, "b"), /a/.test("a"), "a".search(/a/)], ["aa", false, -1]);
    RegExp.prototype.exec = original;
  }
});

test("flag getters, the species and the symbol methods are noticed", () => {
  const replace = () => "aa".replace(/a/g, "b");
  assertEqual(replace(), "bb");
  assertEqual(whileReplaced(RegExp.prototype, "global", { get: () => false }, replace), "ba");
  assertEqual(whileReplaced(RegExp.prototype, Symbol.replace, { value: () => 7 }, replace), 7);

  const split = () => "a,b;c".split(/,/);
  assertEqual(split(), ["a", "b;c"]);
  const species = { get: () => function () { return /;/y; } };
  assertEqual(whileReplaced(RegExp, Symbol.species, species, split), ["a,b", "c"]);
});

test("a change made while converting an argument is noticed", () => {
  const regexp = /a/g;
  const replacement = { toString: () => ((regexp.exec = () => null), "b") };
  assertEqual("aa".replace(regexp, replacement), "aa");
});
