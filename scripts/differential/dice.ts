// Seeded choices, so that a case's number is enough to make it again.

export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** A whole number from `low` to `high` inclusive. */
  between(low: number, high: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return low + (((mixed ^ (mixed >>> 14)) >>> 0) % (high - low + 1));
  }

  /** True once in `times`. */
  oneIn(times: number): boolean {
    return this.between(1, times) === 1;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.between(0, items.length - 1)];
  }

  /** Calls one of several makers, each as often as its weight says. */
  weighted<Item>(choices: readonly (readonly [weight: number, make: () => Item])[]): Item {
    let left = this.between(
      1,
      choices.reduce((total, [weight]) => total + weight, 0),
    );
    for (const [weight, make] of choices) {
      left -= weight;
      if (left <= 0) return make();
    }
    throw new RangeError('There is nothing to choose from.');
  }

  several<Item>(low: number, high: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }
}
