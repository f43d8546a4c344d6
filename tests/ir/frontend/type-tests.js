class Animal {}
class Dog extends Animal {}
class Custom { static [Symbol.hasInstance](value) { return value === 1; } }
optimizes("`instanceof` compares one ancestor", {
  code: (value) => value instanceof Animal,
  twin: (value) => value instanceof Custom,
  warm: () => [new Dog()],
  has: "AncestorOf",
  check(code, twin) {
    const disguised = new Proxy({}, { getPrototypeOf: () => Dog.prototype });
    assertEqual([code({}), code(1), code(disguised), twin(1)], [false, false, true, true]);
  },
});

optimizes("the class of a new object is known", {
  code: () => new Dog() instanceof Animal,
  twin: (value) => value instanceof Animal,
  warm: () => [new Dog()],
  has: "Return <true>",
  check(code) {
    Object.setPrototypeOf(Dog.prototype, null);
    assertEqual(code(), false);
  },
});
