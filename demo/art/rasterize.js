// Turns source/*.svg into the PNG files beside this script: a canvas copies a bitmap much faster
// than it redraws vectors. Run `node demo/art/rasterize.js` after changing a drawing.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';

const sourceFolder = new URL('source/', import.meta.url);

async function rasterize(svg, density, fileName) {
  const scaled = svg.replace(
    /width="(\d+)" height="(\d+)"/,
    (_, width, height) => `width="${width * density}" height="${height * density}"`,
  );
  const image = await loadImage(Buffer.from(scaled));
  const canvas = createCanvas(image.width, image.height);
  canvas.getContext('2d').drawImage(image, 0, 0);
  writeFileSync(new URL(fileName, import.meta.url), canvas.toBuffer('image/png'));
}

for (const file of readdirSync(sourceFolder)) {
  const svg = readFileSync(new URL(file, sourceFolder), 'utf8');
  const name = file.replace('.svg', '');
  await rasterize(svg, 1, `${name}.png`);
  // The swarm draws its leaves unscaled, so dense screens need a set of their own.
  if (name.startsWith('leaf-')) await rasterize(svg, 2, `${name}@2x.png`);
}
