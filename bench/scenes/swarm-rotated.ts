import type { Scene } from '../page/plugin.js';
import swarm, { type SwarmVariant } from './swarm.js';

export const ROTATED: SwarmVariant = { turning: true };

export default {
  ...swarm,
  description: '10,000 sprites move and turn',
  wholeFrameOnly: true,
} satisfies Scene;
