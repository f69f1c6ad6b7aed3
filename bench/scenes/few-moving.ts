// A crowd that is all in view, of which a few move. They are spread evenly through the drawing order.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';

const MOVERS = 20;

export default function fewMoving(kit: Kit, { sprites: count }: { sprites: number }): Step {
  const ball = kit.texture(BALL);
  const layer = kit.layer();
  const crowd = new SwarmMotion({ ...VIEW, count });
  const sprites = Array.from(crowd.x, (x, i) => kit.add(layer, ball, x, crowd.y[i]!));
  const motion = new SwarmMotion({ ...VIEW, count: MOVERS, seed: 2 });
  kit.show(layer);

  return () => {
    motion.step(FRAME_SECONDS);
    for (let i = 0; i < MOVERS; i++) kit.move(sprites[(i * count) / MOVERS], motion.x[i]!, motion.y[i]!);
  };
}
