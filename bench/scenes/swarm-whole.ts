import type { Scene } from '../page/plugin.js';
import swarm, { type SwarmVariant } from './swarm.js';

export const WHOLE_PIXELS: SwarmVariant = { wholePixels: true };

export default {
  ...swarm,
  description: '10,000 sprites move, at whole-pixel positions',
  wholeFrameOnly: true,
} satisfies Scene;
