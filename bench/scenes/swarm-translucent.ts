import type { Scene } from '../page/plugin.js';
import swarm, { type SwarmVariant } from './swarm.js';

export const TRANSLUCENT: SwarmVariant = { opacity: 0.5 };

export default {
  ...swarm,
  description: '10,000 half-transparent sprites move',
  wholeFrameOnly: true,
} satisfies Scene;
