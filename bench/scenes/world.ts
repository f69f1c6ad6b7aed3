import type { WorldOptions } from '../../demo/scenes/world-layout.js';
import { VIEW, type Scene } from '../page/plugin.js';

export const WORLD: WorldOptions = { ...VIEW, count: 200_000, seed: 1 };

export default {
  description: '200,000 still sprites under one parent, about 2,100 in view, the layer scrolls',
  spriteCount: WORLD.count,
  steady: true,
} satisfies Scene;
