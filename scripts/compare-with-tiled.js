// Draws seeded maps with the library and with Tiled's own tmxrasterizer, and exits with 1 if any pair differs.
// The maps and both pictures are left in build/tiled/SEED.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadImage } from '@napi-rs/canvas';
import { openSources } from './sources.js';
import { drawMap, shareThatDiffers } from './tiled/pictures.js';
import { MARGIN, seededMap } from './tiled/seeded-map.js';

/** Of the painted pixels. The edges of turned tiles are antialiased here, and not in Tiled. */
const ALLOWED = { upright: 0.005, withSlant: 0.02 };

const [count = 100, firstSeed = 1] = process.argv.slice(2).map(Number);
if (!(count >= 1 && Number.isInteger(count) && Number.isInteger(firstSeed))) {
  console.error('Usage: npm run check:tiled -- [COUNT [FIRST_SEED]]');
  process.exit(2);
}

function rasterize(map, picture, seconds) {
  const args = ['--no-smoothing', '--advance-animations', String(Math.round(seconds * 1000)), map, picture];
  try {
    execFileSync('tmxrasterizer', args, {
      env: { ...process.env, QT_QPA_PLATFORM: 'offscreen' },
      stdio: 'pipe',
    });
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    console.error('There is no tmxrasterizer on PATH. It comes with Tiled: https://www.mapeditor.org');
    process.exit(2);
  }
  return loadImage(picture);
}

const sources = await openSources();
const library = await sources.load('index');
const shares = [];
let matches = 0;
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  const folder = fileURLToPath(new URL(`../build/tiled/${seed}`, import.meta.url));
  const { name, files, seconds, hasSlant } = seededMap(seed);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);

  const theirs = await rasterize(join(folder, name), join(folder, 'tiled.png'), seconds);
  const ours = drawMap(library, await library.loadTileMap(join(folder, name)), { margin: MARGIN, seconds });
  writeFileSync(join(folder, 'ours.png'), ours.toBuffer('image/png'));
  const share = shareThatDiffers(ours, theirs);
  shares.push(share);
  const isMatch = share <= (hasSlant ? ALLOWED.withSlant : ALLOWED.upright);
  if (isMatch) matches++;
  console.log(`seed ${seed}: ${(share * 100).toFixed(2)}% differ${isMatch ? '' : `. See ${folder}`}`);
}
await sources.close();

console.log(
  `${matches} of ${count} maps match. The worst differs in ${(Math.max(...shares) * 100).toFixed(2)}%.`,
);
process.exitCode = matches === count ? 0 : 1;
