// Writes the playground's cards and the swarm's leaves as PNG files: a canvas copies a bitmap much
// faster than it redraws vectors. Run `node demo/art/rasterize.js` after changing one of them.

import { writeFileSync } from 'node:fs';
import { rasterize, readDrawing } from './drawings.js';

async function write(name, density, suffix = '') {
  const canvas = await rasterize(readDrawing(name), density);
  writeFileSync(new URL(`${name}${suffix}.png`, import.meta.url), canvas.toBuffer('image/png'));
}

for (const letter of ['a', 'b', 'c', 'd']) await write(`card-${letter}`, 1);
for (const color of ['gold', 'green', 'lime', 'rust']) {
  await write(`leaf-${color}`, 1);
  // The swarm draws its leaves unscaled, so dense screens need a set of their own.
  await write(`leaf-${color}`, 2, '@2x');
}
