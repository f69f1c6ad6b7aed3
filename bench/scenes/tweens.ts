import { createRandom } from '../../demo/scenes/random.js';
import { VIEW, type Scene } from '../page/plugin.js';

const COUNT = 10_000;

/** A sprite eases from (x, y) to (toX, toY) in `seconds`, then back, for ever. Y is up. */
export interface Trip {
  x: number;
  y: number;
  toX: number;
  toY: number;
  seconds: number;
}

export function planTrips(): Trip[] {
  const random = createRandom(1);
  return Array.from({ length: COUNT }, () => ({
    x: random() * VIEW.width,
    y: random() * VIEW.height,
    toX: random() * VIEW.width,
    toY: random() * VIEW.height,
    seconds: 1 + 2 * random(),
  }));
}

export default {
  description: '10,000 sprites each run an eased tween, there and back for ever',
  spriteCount: COUNT,
  steady: true,
} satisfies Scene;
