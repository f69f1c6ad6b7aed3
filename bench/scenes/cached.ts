// zelkova2d alone: a subtree of still sprites, a little larger than the view, scrolls to and fro.

import { createRandom } from '../../demo/scenes/random.js';
import type { OurKit } from '../engines/zelkova2d.js';
import { BALL } from '../page/art.js';
import { VIEW, type Step } from '../page/kit.js';
import { toAndFro } from './parts/to-and-fro.js';

const TRAVEL = 200;
/** Every other frame falls between two pixels. */
const SCROLL_A_FRAME = 1.5;

export default function cachedSubtree(
  kit: OurKit,
  { sprites, cached }: { sprites: number; cached: boolean },
): Step {
  const random = createRandom(1);
  const ball = kit.texture(BALL);
  const layer = kit.layer();
  for (let i = 0; i < sprites; i++)
    kit.add(layer, ball, random() * (VIEW.width + TRAVEL), random() * VIEW.height);
  layer.cached = cached;
  kit.show(layer);

  let frames = 0;
  return () => kit.scroll(layer, -toAndFro(frames++ * SCROLL_A_FRAME, TRAVEL), 0, 1);
}
