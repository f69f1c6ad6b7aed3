// The yardstick for collisions: the same nodes, and a grid that is written for the one scene. It knows the world's size
// and that enemies are equal circles, and it reads the scene's own packed positions.

import type { Battle, Setup } from '../page/kit.js';
import start, { type OurKit } from './zelkova2d.js';

function gridFinder({ world, bullets, enemies, onHit }: Battle): () => void {
  const reach = bullets.radius + enemies.radius;
  // So a bullet looks in two cells by two. There is a spare cell on each side.
  const cellsAUnit = 1 / (2 * reach);
  const columns = Math.ceil(world.width * cellsAUnit) + 3;
  const firsts = new Int32Array(columns * (Math.ceil(world.height * cellsAUnit) + 3));
  const nexts = new Int32Array(enemies.x.length);

  return () => {
    const { x, y } = enemies;
    firsts.fill(-1);
    for (let i = 0; i < x.length; i++) {
      const cell = ((y[i]! * cellsAUnit + 1) | 0) * columns + ((x[i]! * cellsAUnit + 1) | 0);
      nexts[i] = firsts[cell]!;
      firsts[cell] = i;
    }
    for (let i = 0; i < bullets.x.length; i++) {
      const bulletX = bullets.x[i]!;
      const bulletY = bullets.y[i]!;
      const corner = ((bulletY * cellsAUnit + 0.5) | 0) * columns + ((bulletX * cellsAUnit + 0.5) | 0);
      for (let quarter = 0; quarter < 4; quarter++) {
        for (let j = firsts[corner + (quarter >> 1) * columns + (quarter & 1)]!; j >= 0; j = nexts[j]!) {
          const dx = x[j]! - bulletX;
          const dy = y[j]! - bulletY;
          if (dx * dx + dy * dy < reach * reach) onHit(bullets.sprites[i], enemies.sprites[j]);
        }
      }
    }
  };
}

export default (setup: Setup): OurKit => ({
  ...start(setup),
  hitFinder(layer, battle) {
    layer.visible = false;
    return gridFinder(battle);
  },
});
