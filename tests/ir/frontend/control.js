optimizes("a switch over small integers is a table", {
  code(a) { switch (a) { case 0: case 1: return 5; case 2: case 3: case 4: return 6; default: return 7; } },
  twin(a) { switch (a) { case "a": return 5; case "b": return 6; default: return 7; } },
  warm: () => [1], warmTwin: () => ["c"],
  has: "Switch",
  check(code, twin) { assertEqual([code(-0), code(2.5), code("1"), twin("b")], [5, 7, 7, 6]); },
});

optimizes("a throw that nothing here catches leaves the function", {
  code(a) { if (a > 5) throw a; return a; },
  twin(a) { if (a > 5) return null; return a; },
  warm: () => [1],
  has: "Unreachable",
  check(code, twin) { assertEqual([assertThrows(Number, () => code(Object(6))).valueOf(), twin(6)], [6, null]); },
});

{
  function* steps(kept, dropped) { yield dropped; yield 0; return kept; }
  test("a suspension saves what has changed, and clears what is dead", () => {
    while (!hunchInternals.isCompiled(steps)) Array.from(steps(1, 2));
    const { all } = compile(steps);
    assertHas(all, /Store.* <undefined>/);
    const running = steps("kept", "dropped");
    assertEqual([running.next().value, running.next().value, running.next().value], ["dropped", 0, "kept"]);
  });
}
