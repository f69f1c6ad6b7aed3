// Bullets among enemies, all moving. Nothing is drawn, so a frame is only the moves and the search for hits.

import { SwarmMotion } from '../../demo/scenes/swarm-motion.js';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Discs, type Kit, type Step } from '../page/kit.js';

const WORLD = { width: 4 * VIEW.width, height: 4 * VIEW.height };
/** Bullets fly this many times as fast as enemies walk. */
const BULLET_PACE = 6;

function countHitsSlowly(bullets: Discs, enemies: Discs): number {
  const reach = bullets.radius + enemies.radius;
  let hits = 0;
  for (let i = 0; i < bullets.x.length; i++) {
    for (let j = 0; j < enemies.x.length; j++)
      if ((bullets.x[i]! - enemies.x[j]!) ** 2 + (bullets.y[i]! - enemies.y[j]!) ** 2 < reach ** 2) hits++;
  }
  return hits;
}

export default function battle(kit: Kit, counts: { bullets: number; enemies: number }): Step {
  const ball = kit.texture(BALL);
  const layer = kit.layer();
  kit.show(layer);

  function scatter(count: number, radius: number): Discs & { step(seconds: number): void } {
    const motion = new SwarmMotion({ ...WORLD, count, seed: count });
    const { x, y } = motion;
    const sprites = Array.from(x, (_, i) => kit.add(layer, ball, x[i]!, y[i]!));
    function step(seconds: number): void {
      motion.step(seconds);
      for (let i = 0; i < sprites.length; i++) kit.move(sprites[i], x[i]!, y[i]!);
    }
    return { sprites, radius, x, y, step };
  }

  const [bullets, enemies] = [scatter(counts.bullets, 4), scatter(counts.enemies, 12)];
  let hits = 0;
  const findHits = kit.hitFinder!(layer, { world: WORLD, bullets, enemies, onHit: () => void hits++ });

  function step(): void {
    hits = 0;
    bullets.step(BULLET_PACE * FRAME_SECONDS);
    enemies.step(FRAME_SECONDS);
    findHits();
  }

  // There is no picture to compare, so this shows that every engine does the same work.
  step();
  step();
  const expected = countHitsSlowly(bullets, enemies);
  if (hits !== expected) throw new Error(`It found ${hits} hits, and there are ${expected}.`);
  return step;
}
