// Each sprite has its own eased tween, there and back for ever.

import { createRandom } from '../../demo/scenes/random.js';
import { BALL } from '../page/art.js';
import { VIEW, type Kit, type Step } from '../page/kit.js';

export default function tweens(kit: Kit, { sprites }: { sprites: number }): Step {
  const random = createRandom(1);
  const ball = kit.texture(BALL);
  const layer = kit.layer();
  for (let i = 0; i < sprites; i++) {
    const sprite = kit.add(layer, ball, random() * VIEW.width, random() * VIEW.height);
    kit.tween!(sprite, { x: random() * VIEW.width, y: random() * VIEW.height, seconds: 1 + 2 * random() });
  }
  kit.show(layer);
  return () => {};
}
