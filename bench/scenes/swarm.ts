import { SwarmMotion, type SwarmOptions } from '../../demo/scenes/swarm-motion.js';
import { FRAME_SECONDS, VIEW, type Frame, type Scene } from '../page/plugin.js';

export const SWARM: SwarmOptions = { ...VIEW, count: 10_000, seed: 1 };

/** How a variant differs from the plain swarm. */
export interface SwarmVariant {
  count?: number;
  wholePixels?: boolean;
  turning?: boolean;
  opacity?: number;
}

/** Where a variant's sprites are. `step` moves them on by one frame. Angles are clockwise, in degrees. */
export function poseSwarm({ count = SWARM.count, wholePixels, turning }: SwarmVariant): {
  x: Float64Array;
  y: Float64Array;
  angles: Float64Array;
  step: Frame;
} {
  const motion = new SwarmMotion({ ...SWARM, count });
  const x = wholePixels ? new Float64Array(count) : motion.x;
  const y = wholePixels ? new Float64Array(count) : motion.y;
  const angles = Float64Array.from(x, (_, i) => (turning ? (i * 137.5) % 360 : 0));

  function step(): void {
    motion.step(FRAME_SECONDS);
    if (turning) for (let i = 0; i < count; i++) angles[i] = (angles[i]! + 90 * FRAME_SECONDS) % 360;
    if (!wholePixels) return;
    for (let i = 0; i < count; i++) {
      x[i] = Math.round(motion.x[i]!);
      y[i] = Math.round(motion.y[i]!);
    }
  }
  return { x, y, angles, step };
}

export default {
  description: '10,000 sprites move, at fractional positions',
  spriteCount: SWARM.count,
  steady: true,
} satisfies Scene;
