import type { Scene } from '../page/plugin.js';
import swarm from './swarm.js';

export default {
  ...swarm,
  description: '10,000 sprites move, at a pixel ratio of 2',
  pixelRatio: 2,
  wholeFrameOnly: true,
} satisfies Scene;
