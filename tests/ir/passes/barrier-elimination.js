optimizes("a store into the newest object needs no barrier", {
  code(value) { const made = { value: null }; made.value = value; return made; },
  twin(value) { const made = { value: null }; made.value = { value }; return made; },
  warm: () => ["text"],
  lacks: "barrier",
  check(code, twin) { assertEqual([code("a"), twin("a")], [{ value: "a" }, { value: { value: "a" } }]); },
});
