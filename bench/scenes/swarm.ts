import type { SwarmOptions } from '../../demo/scenes/swarm-motion.js';
import { VIEW, type Scene } from '../page/plugin.js';

export const SWARM: SwarmOptions = { ...VIEW, count: 10_000, seed: 1 };

export default {
  description: '10,000 sprites move',
  spriteCount: SWARM.count,
  steady: true,
} satisfies Scene;
