// leafer-ui repaints one box around all that changed, so it does best when the changes are close together.

import type { SwarmOptions } from '../../demo/scenes/swarm-motion.js';
import type { Scene } from '../page/plugin.js';
import still, { SCATTERED } from './still.js';

export const HUDDLED: SwarmOptions = { ...SCATTERED, width: 160, height: 160 };

export default {
  ...still,
  description: '10,000 still sprites, and 20 that move within 160x160 pixels',
} satisfies Scene;
