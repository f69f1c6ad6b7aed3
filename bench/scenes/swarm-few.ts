import type { Scene } from '../page/plugin.js';
import swarm, { type SwarmVariant } from './swarm.js';

export const FEW: SwarmVariant = { count: 1000 };

export default {
  ...swarm,
  description: '1,000 sprites move',
  spriteCount: FEW.count!,
  wholeFrameOnly: true,
} satisfies Scene;
