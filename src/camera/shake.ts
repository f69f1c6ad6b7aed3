// A shake that dies away. Its offset follows from its seed and its age alone, so it is the same at any frame rate.
import { finite, notNegative, positive, type Subject } from '../checks.js';
import { checkKeys } from '../option-keys.js';

/** For {@link Camera.shake}. */
export interface ShakeOptions {
  /** The furthest that the view moves along each axis, in stage units. 8 by default. */
  strength?: number;
  /** In seconds. 0.4 by default. */
  duration?: number;
  /** Changes of direction in a second. 30 by default. */
  frequency?: number;
  /** The same whole number gives the same shake. By default each shake of a camera takes the next, from 1. */
  seed?: number;
}

/** A camera's shakes. Each plays out, and the one that is strongest at the moment shows. */
export class Shakes {
  strongest: Shake | undefined;
  private readonly playing = new Set<Shake>();
  private count = 0;

  add(subject: Subject, options: ShakeOptions): void {
    this.playing.add(new Shake(subject, options, this.count + 1));
    this.count++;
    this.advance(0);
  }

  advance(dt: number): void {
    this.strongest = undefined;
    if (!this.playing.size) return;
    for (const shake of this.playing) {
      shake.age += dt;
      if (!(shake.reach > 0)) this.playing.delete(shake);
      else if (!this.strongest || shake.reach >= this.strongest.reach) this.strongest = shake;
    }
  }
}

class Shake {
  age = 0;
  private readonly strength: number;
  private readonly duration: number;
  private readonly frequency: number;
  private readonly seed: number;

  constructor(subject: Subject, options: ShakeOptions, nextSeed: number) {
    checkKeys(subject, 'the options', options, ['strength', 'duration', 'frequency', 'seed']);
    this.strength = notNegative(subject, 'strength', options.strength ?? 8);
    this.duration = notNegative(subject, 'duration', options.duration ?? 0.4);
    this.frequency = positive(subject, 'frequency', options.frequency ?? 30);
    this.seed = finite(subject, 'seed', options.seed ?? nextSeed) | 0;
  }

  /** What is left of its strength. */
  get reach(): number {
    return this.age < this.duration ? this.strength * (1 - this.age / this.duration) : 0;
  }

  /** Along axis 0 or 1. */
  offset(axis: number): number {
    const phase = this.age * this.frequency;
    const turn = Math.floor(phase);
    const share = (1 - Math.cos((phase - turn) * Math.PI)) / 2;
    const noise = this.noise(turn, axis) * (1 - share) + this.noise(turn + 1, axis) * share;
    return noise * this.reach;
  }

  /** From -1 to 1, and 0 at the start. */
  private noise(turn: number, axis: number): number {
    if (turn === 0) return 0;
    let hash = Math.imul(this.seed, 0x9e3779b1) + turn * 2 + axis;
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    return (hash ^ (hash >>> 16)) / 2 ** 31;
  }
}
