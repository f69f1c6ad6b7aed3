// A few sprites that move over a crowd, which stands still or stops and starts.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';

const MOVERS = 20;

export interface StillOptions {
  sprites: number;
  /** The movers stay in a square of this side, in the middle of the view. */
  huddle?: number;
  /** The crowd moves for so many frames, stands for so many, and repeats. */
  rhythm?: { moving: number; stopped: number };
}

export default function still(kit: Kit, { sprites, huddle, rhythm }: StillOptions): Step {
  const ball = kit.texture(BALL);
  const layer = kit.layer();

  function addGroup(count: number, seed: number, width: number, height: number): () => void {
    const motion = new SwarmMotion({ count, seed, width, height });
    const { x, y } = motion;
    const left = (VIEW.width - width) / 2;
    const bottom = (VIEW.height - height) / 2;
    const group = Array.from(x, (_, i) => kit.add(layer, ball, left + x[i]!, bottom + y[i]!));
    return () => {
      motion.step(FRAME_SECONDS);
      for (let i = 0; i < count; i++) kit.move(group[i], left + x[i]!, bottom + y[i]!);
    };
  }

  const moveCrowd = addGroup(sprites, 1, VIEW.width, VIEW.height);
  const moveFew = addGroup(MOVERS, 2, huddle ?? VIEW.width, huddle ?? VIEW.height);
  kit.show(layer);
  if (!rhythm) return moveFew;

  let frames = 0;
  return () => {
    moveFew();
    if (frames++ % (rhythm.moving + rhythm.stopped) >= rhythm.moving) return 'stopped';
    moveCrowd();
    return 'moving';
  };
}
