// How the cost of a hit test grows with the size of a world, when as many sprites stay in view.

import { Stage, Texture } from 'zelkova2d';
import { createRandom } from '../../demo/scenes/random.js';
import { createWorld } from '../../demo/scenes/world.js';
import { stubCanvas } from './canvas-stubs.js';
import { VIEW, type Frame } from './plugin.js';
import { createSpriteImage } from './sprite-image.js';

/** The frame returned scrolls the world a little, so that no answer can be reused, and makes `tests` hit tests. */
export function buildHitWorld(count: number, tests: number): Frame {
  const texture = Texture.from(createSpriteImage());
  stubCanvas();
  const stage = new Stage({ canvas: document.createElement('canvas'), ...VIEW, pixelRatio: 1 });
  const { layer } = createWorld(stage.root, texture, { ...VIEW, count });
  const random = createRandom(2);
  // The camera's usual tour would leave the smallest world, so it stays near the middle.
  const scroll = (): void => layer.setPosition(VIEW.width / 2 + random() * 100, VIEW.height / 2);
  for (let frame = 0; frame < 10; frame++) {
    scroll();
    stage.render();
  }

  return () => {
    scroll();
    let hits = 0;
    for (let i = 0; i < tests; i++) if (stage.hitTest(random() * VIEW.width, random() * VIEW.height)) hits++;
    if (hits === 0) throw new Error('No hit test found a sprite.');
  };
}
