// Neither the frame that a compiled loop replaces, nor a dead register, keeps the list's head alive.
// Each list is larger than the memory limit. A sanitizer's frames hold too many stale words for this.
function produce(count) {
  let tail = { number: 0, next: null };
  for (let i = 1; i <= count; i++) {
    tail.next = { number: i, next: null };
    tail = tail.next;
  }
  return tail.number;
}
console.log(produce(1.5e6));

const newNode = () => ({ next: null, padding: new Array(100).fill(0) });
function inInnerLoop(count) {
  for (let round = 0; round < 2; round++) {
    let tail = newNode();
    for (let i = 0; i < count; i++) tail = tail.next = newNode();
  }
  return count;
}
const names = Array.from({ length: 40 }, (_, i) => "local" + i);
const inLargeFrame = Function("count", "newNode", `
  ${names.map((name, i) => `const ${name} = count + ${i};`).join("")}
  let tail = newNode();
  Object.keys(tail);
  for (let i = 0; i < count; i++) tail = tail.next = newNode();
  return ${names.join(" + ")};`);
for (const walk of [inInnerLoop, inLargeFrame]) {
  for (let i = 0; i < 3000; i++) walk(5, newNode);
  console.log(walk(6e4, newNode));
}
