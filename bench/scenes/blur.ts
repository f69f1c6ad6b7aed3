// A few sprites that move over a ground, with a blur over all of it.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';
import { paintGround } from './dressed.js';

export interface BlurOptions {
  sprites: number;
  deviation: number;
}

export default function blur(kit: Kit, { sprites: count, deviation }: BlurOptions): Step {
  const motion = new SwarmMotion({ ...VIEW, count });
  const { x, y } = motion;
  const layer = kit.layer();
  kit.show(layer);
  kit.add(layer, kit.texture(paintGround()), VIEW.width / 2, VIEW.height / 2);
  const ball = kit.texture(BALL);
  const sprites = Array.from({ length: count }, () => kit.add(layer, ball, 0, 0));
  kit.blur!(layer, deviation);

  return () => {
    motion.step(FRAME_SECONDS);
    for (let i = 0; i < count; i++) kit.move(sprites[i], x[i]!, y[i]!);
  };
}
