optimizes("a load that a loop does not change is made before it", {
  code(from, to, count) { while (count-- > 0) to.y = from.x; },
  twin(from, to, count) { while (count-- > 0) to.x = from.x + 1; },
  warm: () => [{ x: 1, y: 1 }, { x: 1, y: 1 }, 3],
  lacks: "Load", inLoops: true,
  check(code, twin) {
    const both = { x: 7, y: 0 };
    code(null, null, 0);
    code(both, both, 2);
    twin(both, both, 2);
    assertEqual(both, { x: 9, y: 7 });
  },
});
