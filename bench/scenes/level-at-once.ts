// The level of level.ts, built off stage in a single frame.

import { BALL } from '../page/art.js';
import type { Kit, Step } from '../page/kit.js';
import { Scenery } from './parts/scenery.js';

export default function levelAtOnce(kit: Kit, { sprites }: { sprites: number }): Step {
  const scenery = new Scenery(kit, kit.texture(BALL), sprites, true);
  kit.show(kit.layer());
  return () => scenery.build(sprites);
}
