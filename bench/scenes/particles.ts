// One emitter of each engine's own. It is not tinted, as Phaser's canvas renderer does not tint particles.

import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';

const LIFE_SECONDS = 2;
const LIFE_FRAMES = Math.round(LIFE_SECONDS / FRAME_SECONDS);
/** By this frame as many die as are born. */
const FULL_FRAME = LIFE_FRAMES + 5;

export default function particles(kit: Kit, { sprites }: { sprites: number }): Step {
  const layer = kit.layer();
  kit.show(layer);
  const bornInAFrame = Math.ceil(sprites / LIFE_FRAMES);
  const { node, count } = kit.fountain!(layer, kit.texture(BALL), {
    x: VIEW.width / 2,
    y: VIEW.height / 2,
    lifeSeconds: LIFE_SECONDS,
    bornInAFrame,
    capacity: bornInAFrame * FULL_FRAME,
    speed: { min: 40, max: 300 },
    gravity: 30,
    spin: 180,
    size: { start: 16, end: 6 },
  });

  kit.setVisible!(node, false);
  for (let i = 0; i < FULL_FRAME; i++) kit.render();
  kit.setVisible!(node, true);
  if (!(Math.abs(count() / sprites - 1) <= 0.02)) throw new Error(`${count()} particles are alive.`);
  return () => {};
}
