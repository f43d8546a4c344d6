const pick = (n) => (n > 0 ? { size: n, sign: 1 } : { size: -n, sign: -1 });
const kept = { last: null };
const pickAndKeep = (n) => (n > 0 ? (kept.last = { size: n, sign: 1 }) : { size: -n, sign: -1 });
optimizes("objects that meet are not made", {
  code: (n) => pick(n).size + pick(-n).sign,
  twin: (n) => pickAndKeep(n).size + pickAndKeep(-n).sign,
  warm: () => [2],
  lacks: "Allocate",
  check(code, twin) {
    assertEqual([code(-3), code(0.5), twin(4), kept.last], [4, -0.5, 3, { size: 4, sign: 1 }]);
  },
});
