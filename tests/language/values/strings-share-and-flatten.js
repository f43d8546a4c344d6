const long = "abcdefghijklmnopqrstuvwxyz0123456789";

test("ropes of any shape flatten to the same text", () => {
  let appended = "";
  let prepended = "";
  const pieces = [];
  for (let i = 0; i < 300; i++) {
    const piece = i === 150 ? "日本" : `<${i}>`;
    pieces.push(piece);
    appended += piece;
    prepended = piece + prepended;
  }
  assertEqual(appended + prepended, pieces.join("") + pieces.reverse().join(""));
  let doubled = long;
  for (let i = 0; i < 6; i++) doubled += doubled;
  assertEqual(doubled, long.repeat(64));
});

test("appending to a flattened string leaves its other continuations alone", () => {
  let text = long;
  const forks = [];
  for (let i = 0; i < 40; i++) {
    const fork = text + "!";
    if (i % 3 === 0) fork.charCodeAt(0);
    forks.push(fork);
    text += i === 30 ? "é日"[1] : String(i % 10);
    text.charCodeAt(0);
  }
  forks.forEach((fork, i) => assertEqual(fork, text.slice(0, long.length + i) + "!"));
  assertEqual((text + text).slice(text.length), text);
});

test("a slice of a slice", () => {
  assertEqual((long + long).slice(1, 70).slice(2, 60).slice(30), "789" + long.slice(0, 25));
});

test("equal text is the same key in either width", () => {
  const wide = ("日" + long).slice(1);
  assertEqual({ [long]: 1 }[wide], 1);
  assert(wide === long && !(wide < long) && wide < long + "\0");
});

test("only canonical indexes are indexes", () => {
  const object = { "01": 0, 4294967295: 0, 4294967294: 0, "-0": 0, 1: 0 };
  assertEqual(Object.keys(object), ["1", "4294967294", "01", "4294967295", "-0"]);
});

test("a string that is too long is a RangeError", () => {
  assertThrows(RangeError, () => {
    for (let text = long; ; ) text += text;
  });
});
