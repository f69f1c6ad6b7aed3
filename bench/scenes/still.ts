import { SwarmMotion, type SwarmOptions } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, VIEW, type Frame, type Scene } from '../page/plugin.js';
import { SWARM } from './swarm.js';

export const SCATTERED: SwarmOptions = { ...VIEW, count: 20, seed: 2 };

/** How an engine builds and steers the scene. Positions are centres, with y up. */
export interface StillScene<S> {
  add(x: number, y: number): S;
  move(sprite: S, x: number, y: number): void;
}

/** Adds the still sprites, then the movers in their area in the middle of the view. The result moves them. */
export function startStill<S>(movers: SwarmOptions, { add, move }: StillScene<S>): Frame {
  const ground = new SwarmMotion(SWARM);
  ground.x.forEach((x, i) => add(x, ground.y[i]!));

  const motion = new SwarmMotion(movers);
  const left = (VIEW.width - movers.width) / 2;
  const bottom = (VIEW.height - movers.height) / 2;
  const sprites = Array.from(motion.x, (x, i) => add(left + x, bottom + motion.y[i]!));
  return () => {
    motion.step(FRAME_SECONDS);
    for (let i = 0; i < sprites.length; i++) move(sprites[i]!, left + motion.x[i]!, bottom + motion.y[i]!);
  };
}

export default {
  description: '10,000 still sprites, and 20 that move all over them',
  spriteCount: SWARM.count + SCATTERED.count,
  steady: true,
  wholeFrameOnly: true,
  // The movers are so small a part of the picture that the usual check would pass if they stood still.
  pictureFrame: 5,
  pictureTolerance: 0.0005,
} satisfies Scene;
