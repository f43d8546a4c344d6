optimizes("for-in takes the next key in place", {
  code(object) { let last; for (last in object); return last; },
  twin(object, count) { while (count-- > 0) delete object.gone; return object; },
  warm: () => [{ a: 1, b: 2 }, 2],
  has: "ShapeOf", inLoops: true,
  check(code) { assertEqual([code(null), code({ __proto__: { inherited: 1 }, own: 1 })], [undefined, "inherited"]); },
});
