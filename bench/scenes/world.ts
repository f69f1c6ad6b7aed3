// A camera tours still sprites. The world grows with their number, so about 2,100 stay in view.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { TOUR_RADIUS } from '../../demo/scenes/world-layout.js';
import type { Node } from 'zelkova2d';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';
import { finishIndexing, Scenery } from './parts/scenery.js';

export interface WorldOptions {
  sprites: number;
  /** How a peer leaves out what is not in view: with its own tools, by the benchmark's scan, or not at all. */
  culling: 'own' | 'scan' | 'none';
  /** So many of the sprites walk, under zelkova2d's ySort. */
  walkers?: number;
}

export default function world(kit: Kit, { sprites, culling, walkers }: WorldOptions): Step {
  const scenery = new Scenery(kit, kit.texture(BALL), sprites, culling === 'scan');
  kit.reserve?.(sprites);
  scenery.build(sprites);
  kit.show(scenery.layer);
  finishIndexing(kit);
  const cull = culling === 'own' ? kit.culler?.(scenery.layer, scenery.sprites) : undefined;
  const walk = walkers ? startWalking(kit, scenery, walkers) : undefined;
  return () => {
    walk?.();
    scenery.layout.step(FRAME_SECONDS);
    scenery.look(1);
    cull?.();
  };
}

/** The walkers stay where the camera tours, so that as many are in view in a world of any size. */
function startWalking(kit: Kit, { layer, sprites }: Scenery, count: number): () => void {
  (layer as Node).ySort = true;
  const width = 2 * TOUR_RADIUS + VIEW.width;
  const height = 2 * TOUR_RADIUS + VIEW.height;
  const motion = new SwarmMotion({ count, width, height });
  const { x, y } = motion;
  return () => {
    motion.step(FRAME_SECONDS);
    for (let i = 0; i < count; i++) kit.move(sprites[i], x[i]! - width / 2, y[i]! - height / 2);
  };
}
