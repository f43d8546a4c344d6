test("strings that go on from one start keep their own ends", () => {
  const kept = [];
  let text = "";
  for (let i = 0; i < 3000; i++) {
    text += String(i % 10).repeat(37);
    if (i % 97 !== 0) continue;
    let branch = text;
    for (let j = 0; j < 70; j++) branch += j === 40 && i % 2 ? "\u1234" : "x";
    kept.push([i, text, branch]);
  }
  const whole = Array.from({ length: 3000 }, (_, i) => String(i % 10).repeat(37)).join("");
  assertEqual(text, whole);
  for (const [i, start, branch] of kept) {
    assertEqual(start, whole.slice(0, 37 * (i + 1)));
    assertEqual(branch.slice(start.length - 1), `${i % 10}${"x".repeat(40)}${i % 2 ? "\u1234" : "x"}${"x".repeat(29)}`);
    assert(branch.startsWith(start));
  }
});
