import { createRandom } from '../../demo/scenes/random.js';
import { VIEW, type Scene } from '../page/plugin.js';

const COUNT = 10_000;
const REPLACED_EACH_FRAME = 500;

/** How an engine makes and drops one sprite. `x` and `y` are its centre, with y up. */
export interface SpriteLife<S> {
  add(x: number, y: number): S;
  remove(sprite: S): void;
}

/** Fills the view with sprites. The function returned replaces some, chosen at random, with new ones. */
export function startChurn<S>({ add, remove }: SpriteLife<S>): () => void {
  const random = createRandom(1);
  const addAnywhere = (): S => add(random() * VIEW.width, random() * VIEW.height);
  const sprites = Array.from({ length: COUNT }, addAnywhere);

  return () => {
    for (let left = COUNT; left > COUNT - REPLACED_EACH_FRAME; left--) {
      const chosen = Math.floor(random() * left);
      remove(sprites[chosen]!);
      sprites[chosen] = sprites[left - 1]!;
    }
    for (let i = COUNT - REPLACED_EACH_FRAME; i < COUNT; i++) sprites[i] = addAnywhere();
  };
}

export default {
  description: '500 of 10,000 sprites are removed and forgotten, and 500 are new',
  spriteCount: COUNT,
  steady: false,
} satisfies Scene;
