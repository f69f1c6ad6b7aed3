// Holds drawing to Tiled's own. Each picture is build/tiled/SEED/tiled.png, as `npm run check:tiled` left it with
// tmxrasterizer 1.8.2. Copy them again after any change to the seeded maps.
import { fileURLToPath } from 'node:url';
import { loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import * as library from 'zelkova2d';
import { drawMap, shareThatDiffers } from '../../scripts/tiled/pictures.js';
import { MARGIN, seededMap } from '../../scripts/tiled/seeded-map.js';
import { loadFiles } from './maps';

const pictureOf = (seed) => loadImage(fileURLToPath(new URL(`pictures/${seed}.png`, import.meta.url)));

async function draw(seed, options = {}) {
  const { name, files, seconds } = seededMap(seed);
  return drawMap(library, await loadFiles(name, files), { margin: MARGIN, seconds, ...options });
}

// The percentage of pixels that may differ. Tiled does not antialias the edges of turned tiles, which four of these have.
test.each([
  [5, 0],
  [8, 0.9],
  [9, 0.6],
  [10, 0],
  [12, 0],
  [14, 0.01],
  [16, 0.01],
  [19, 1.45],
  [27, 0.75],
])('seeded map %i looks as it does in Tiled, but for %d percent', async (seed, percent) => {
  for (const compositor of ['never', 'always']) {
    const share = shareThatDiffers(await draw(seed, { compositor }), await pictureOf(seed));
    expect(share * 100, compositor).toBeLessThanOrEqual(percent);
  }
});

test('the comparison sees animations that are on other frames', async () => {
  expect(shareThatDiffers(await draw(16, { seconds: 0 }), await pictureOf(16))).toBeGreaterThan(0.02);
});
