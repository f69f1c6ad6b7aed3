import type { Scene } from '../page/plugin.js';
import { SWARM } from './swarm.js';

export default {
  description: '10,000 sprites move, and each sets its z to its whole-number y',
  spriteCount: SWARM.count,
  steady: true,
  // From the second frame on, engines break ties in z by different rules.
  pictureFrame: 1,
} satisfies Scene;
