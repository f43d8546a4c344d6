const count = (limit, log = []) => ({
  __proto__: Iterator.prototype,
  at: 0,
  next() {
    return { done: this.at === limit, value: this.at++ };
  },
  return() {
    log.push(limit);
    return {};
  },
});

test("zip ends as its mode says, and closes the rest", () => {
  const closed = [];
  assertEqual([...Iterator.zip([count(5, closed), count(1, closed), count(6, closed)])], [[0, 0, 0]]);
  assertEqual(closed, [6, 5]);
  const padded = Iterator.zipKeyed({ a: count(1), b: count(2) }, { mode: "longest", padding: { a: "-" } });
  assertEqual([...padded], [{ a: 0, b: 0 }, { a: "-", b: 1 }]);
  assertThrows(TypeError, () => [...Iterator.zip([count(1), count(2)], { mode: "strict" })]);
});

test("chunks, windows and includes", () => {
  assertEqual([...count(3).chunks(2)], [[0, 1], [2]]);
  assertEqual([...count(3).windows(2)], [[0, 1], [1, 2]]);
  assertEqual([...count(1).windows(2, "allow-partial")], [[0]]);
  assertEqual([count(3).includes(-0), count(3).includes(0, 1), [NaN].values().includes(NaN)], [true, false, true]);
  assertThrows(RangeError, () => count(1).take(2 ** 53));
});
