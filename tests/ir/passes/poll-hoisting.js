optimizes("a short loop over an array polls once, before it", {
  code(array) { let bits = 0; for (let i = 0; i < array.length; i++) bits ^= array[i]; return bits; },
  twin(array) { let bits = 0; for (let i = 0; i < array[0]; i++) bits ^= i; return bits; },
  warm: () => [[3, 4, 8]],
  lacks: "Poll", inLoops: true,
  check(code, twin) { assertEqual([code([1, 2, 4]), twin([5])], [7, 4]); },
});
