// zelkova2d alone: hit tests at random points in the view of a world. One would be too quick for the timer.

import { createRandom } from '../../demo/scenes/random.js';
import type { OurKit } from '../engines/zelkova2d.js';
import { BALL } from '../page/art.js';
import { VIEW, type Step } from '../page/kit.js';
import { finishIndexing, Scenery } from './parts/scenery.js';

const TESTS_A_FRAME = 1000;

export default function hits(kit: OurKit, { sprites }: { sprites: number }): Step {
  const scenery = new Scenery(kit, kit.texture(BALL), sprites, false);
  kit.reserve!(sprites);
  scenery.build(sprites);
  const layer = scenery.layer as ReturnType<OurKit['layer']>;
  kit.show(layer);
  finishIndexing(kit);
  const random = createRandom(2);

  return () => {
    // A small scroll, so that no answer can be reused.
    kit.scroll(layer, VIEW.width / 2 + random() * 100, VIEW.height / 2, 1);
    let found = 0;
    for (let i = 0; i < TESTS_A_FRAME; i++)
      if (kit.stage.hitTest(random() * VIEW.width, random() * VIEW.height)) found++;
    if (found === 0) throw new Error('No hit test found a sprite.');
  };
}
