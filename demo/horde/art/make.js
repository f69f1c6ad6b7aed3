// Draws Horde's art, and writes it beside this file. Run `node demo/horde/art/make.js` after changing a drawing.

import { writeFileSync } from 'node:fs';
import { picture, writeAtlas } from '../../art/atlas.js';
import { rasterize } from '../../art/drawings.js';
import { bat, blob, fox, stump, toadstool } from './creatures.js';
import { ground, THINGS } from './things.js';

/** Pixels to a stage unit, so that it is sharp on dense screens. */
const DENSITY = 2;
const FRAMES = 8;
const CYCLES = {
  bat,
  blob,
  stump,
  toadstool,
  'fox-run': (turn) => fox(turn, 1),
  'fox-stand': (turn) => fox(turn, 0.2),
};

const pictures = [
  ...Object.entries(THINGS).map(([name, drawing]) => picture(name, drawing, DENSITY)),
  ...Object.entries(CYCLES).flatMap(([name, draw]) =>
    Array.from({ length: FRAMES }, (_, i) =>
      picture(`${name}_${i}`, draw((2 * Math.PI * i) / FRAMES), DENSITY),
    ),
  ),
];
await writeAtlas(new URL('horde.json', import.meta.url), pictures, { width: 1024, scale: DENSITY });
writeFileSync(
  new URL('ground.png', import.meta.url),
  (await rasterize(ground(), DENSITY)).toBuffer('image/png'),
);
