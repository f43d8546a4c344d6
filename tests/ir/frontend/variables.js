var fixed = 3;
var changing = 0;
for (let i = 0; i < 10; i++) changing = i;
optimizes("a global that has kept its value is a constant", {
  code: () => fixed,
  twin: () => changing,
  warm: () => [],
  lacks: "Load",
  check(code, twin) {
    fixed = changing = "new";
    assertEqual([code(), twin()], ["new", "new"]);
  },
});

{
  let kept = 1;
  let counter = 0;
  optimizes("so is a closure's variable", {
    code: () => kept,
    twin: () => counter++,
    warm: () => [],
    lacks: "Load",
    check(code, twin) {
      kept = counter = 20;
      assertEqual([code(), twin(), twin()], [20, 20, 21]);
    },
  });
}
