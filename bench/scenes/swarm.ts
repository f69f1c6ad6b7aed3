// Sprites that bounce around the view.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';

export interface SwarmOptions {
  sprites: number;
  turning?: boolean;
  /** Each sprite sets its z to its whole-number y. */
  sorted?: boolean;
  opacity?: number;
}

const DEGREES_A_FRAME = 90 * FRAME_SECONDS;

export default function swarm(kit: Kit, { sprites: count, turning, sorted, opacity }: SwarmOptions): Step {
  const motion = new SwarmMotion({ ...VIEW, count });
  const { x, y } = motion;
  const ball = kit.texture(BALL);
  const layer = kit.layer();
  const sprites = Array.from(x, (_, i) => kit.add(layer, ball, x[i]!, y[i]!));
  if (opacity) for (const sprite of sprites) kit.fade!(sprite, opacity);
  kit.show(layer);

  let frames = 0;
  return () => {
    motion.step(FRAME_SECONDS);
    const turned = frames++ * DEGREES_A_FRAME;
    for (let i = 0; i < sprites.length; i++) {
      kit.move(sprites[i], x[i]!, y[i]!);
      if (sorted) kit.setDepth!(sprites[i], y[i]! | 0);
      if (turning) kit.turn!(sprites[i], (i * 137.5 + turned) % 360);
    }
  };
}
