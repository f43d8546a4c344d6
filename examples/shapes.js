// One call site, three classes. Run it with --trace=compile,inline to see what the compiler makes
// of it, and with --jit=off to see what that is worth.
class Shape {
  isLarge() {
    return this.area() > 50;
  }
}

class Square extends Shape {
  constructor(side) {
    super();
    this.side = side;
  }
  area() {
    return this.side * this.side;
  }
}

class Circle extends Shape {
  constructor(radius) {
    super();
    this.radius = radius;
  }
  area() {
    return Math.PI * this.radius * this.radius;
  }
}

class Ring extends Circle {
  area() {
    return super.area() * 0.75;
  }
}

const classes = [Square, Circle, Ring];
const shapes = Array.from({ length: 1000 }, (_, i) => new classes[i % 3](i % 10));

function countLarge() {
  let count = 0;
  for (const shape of shapes) if (shape.isLarge()) count++;
  return count;
}

const rounds = 10000;
const start = performance.now();
let total = 0;
for (let round = 0; round < rounds; round++) total += countLarge();
const nanoseconds = ((performance.now() - start) * 1e6) / (rounds * shapes.length);

console.log(`${total / rounds} of ${shapes.length} shapes are large.`);
console.log(`Asking one took ${nanoseconds.toFixed(1)} ns.`);
