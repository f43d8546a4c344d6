optimizes("a product of which only the low bits are wanted is computed in a word", {
  code: (a) => Number(((a & 0xffn) * 0xffffffffffffffc5n) & 0xffn),
  twin: (a) => Number(((a & 0xffn) * 0xffffffffffffffc5n) >> 64n),
  warm: () => [3n],
  lacks: /CallHelper|Allocate/,
  check(code, twin) { assertEqual([code(3n), twin(3n), code(-1n)], [79, 2, 59]); },
});
