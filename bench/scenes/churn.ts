// Sprites, chosen at random, are removed and forgotten, and new ones take their place. Nothing is pooled.

import { createRandom } from '../../demo/scenes/random.js';
import { BALL } from '../page/art.js';
import { VIEW, type Kit, type Step } from '../page/kit.js';

const REPLACED_EACH_FRAME = 500;

export default function churn(kit: Kit, { sprites: count }: { sprites: number }): Step {
  const random = createRandom(1);
  const ball = kit.texture(BALL);
  const layer = kit.layer();
  const addAnywhere = (): unknown => kit.add(layer, ball, random() * VIEW.width, random() * VIEW.height);
  const sprites = Array.from({ length: count }, addAnywhere);
  kit.show(layer);

  return () => {
    for (let left = count; left > count - REPLACED_EACH_FRAME; left--) {
      const chosen = Math.floor(random() * left);
      kit.remove!(layer, sprites[chosen]);
      sprites[chosen] = sprites[left - 1];
    }
    for (let i = count - REPLACED_EACH_FRAME; i < count; i++) sprites[i] = addAnywhere();
  };
}
