// The swarm's movement, with no engine in it, so that the benchmark can feed every engine the same numbers.

import { createRandom } from './random.js';

/** The most that a point moves along one axis, in pixels a second. */
const TOP_SPEED = 120;

export interface SwarmOptions {
  count: number;
  /** The size of the area that the swarm stays in, in pixels. */
  width: number;
  height: number;
  /** The same seed gives the same swarm. Defaults to 1. */
  seed?: number;
}

/** Points that fly straight and bounce off the edges of an area. */
export class SwarmMotion {
  /** Positions, one entry a point. `setCount` replaces both arrays. */
  x: Float64Array = new Float64Array(0);
  y: Float64Array = new Float64Array(0);

  #speedX: Float64Array = new Float64Array(0);
  #speedY: Float64Array = new Float64Array(0);
  #width: number;
  #height: number;
  readonly #random: () => number;

  constructor({ count, width, height, seed = 1 }: SwarmOptions) {
    this.#width = width;
    this.#height = height;
    this.#random = createRandom(seed);
    this.setCount(count);
  }

  /** Adds points at random places, or drops the newest. The others keep their course. */
  setCount(count: number): void {
    if (!Number.isInteger(count) || count < 0) {
      throw new RangeError(`A swarm's count must be a whole number, 0 or more, not ${count}.`);
    }
    const firstNew = this.x.length;
    this.x = resized(this.x, count);
    this.y = resized(this.y, count);
    this.#speedX = resized(this.#speedX, count);
    this.#speedY = resized(this.#speedY, count);
    for (let i = firstNew; i < count; i++) {
      this.x[i] = this.#random() * this.#width;
      this.y[i] = this.#random() * this.#height;
      this.#speedX[i] = (this.#random() * 2 - 1) * TOP_SPEED;
      this.#speedY[i] = (this.#random() * 2 - 1) * TOP_SPEED;
    }
  }

  /** Stretches the points over an area of another size. */
  setArea(width: number, height: number): void {
    for (let i = 0; i < this.x.length; i++) {
      this.x[i] = Math.min((this.x[i]! / this.#width) * width, width);
      this.y[i] = Math.min((this.y[i]! / this.#height) * height, height);
    }
    this.#width = width;
    this.#height = height;
  }

  /** Advances every point by `dt` seconds. Allocates nothing. */
  step(dt: number): void {
    advanceAxis(this.x, this.#speedX, this.#width, dt);
    advanceAxis(this.y, this.#speedY, this.#height, dt);
  }
}

function advanceAxis(positions: Float64Array, speeds: Float64Array, limit: number, dt: number): void {
  for (let i = 0; i < positions.length; i++) {
    const speed = speeds[i]!;
    const next = positions[i]! + speed * dt;
    if (next < 0 || next > limit) speeds[i] = -speed;
    else positions[i] = next;
  }
}

function resized(values: Float64Array, length: number): Float64Array {
  const copy = new Float64Array(length);
  copy.set(values.subarray(0, length));
  return copy;
}
