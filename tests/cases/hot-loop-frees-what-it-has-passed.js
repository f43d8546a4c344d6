// flags: --memory-limit 32M
// Neither the frame that a compiled loop replaces, nor a dead register, keeps the list's head alive.
function produce(count) {
  let tail = { number: 0, next: null };
  for (let i = 1; i <= count; i++) {
    tail.next = { number: i, next: null };
    tail = tail.next;
  }
  return tail.number;
}
console.log(produce(1.5e6));
