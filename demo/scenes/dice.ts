import { createRandom } from './random.js';

/** All chance in a game comes from here, so that a seed replays exactly. */
export class Dice {
  private readonly next: () => number;

  constructor(seed: number) {
    this.next = createRandom(seed);
  }

  between(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** In radians. */
  angle(): number {
    return this.between(0, 2 * Math.PI);
  }

  /** A seed for another generator, such as a particle system's. */
  seed(): number {
    return Math.floor(this.next() * 2 ** 32);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.next() * choices.length)]!;
  }
}
