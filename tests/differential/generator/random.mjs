// Choices that depend on a seed alone.

export class Random {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  below(limit) {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % limit;
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  // From one to `most` of the items, perhaps with repeats.
  few(most, items) {
    return times(1 + this.below(most), () => this.pick(items));
  }
}

export function times(count, make) {
  return Array.from({ length: count }, (_, i) => make(i));
}
