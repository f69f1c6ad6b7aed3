// Reads the drawings in source/, and turns them into pixels.

import { readFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';

export function readDrawing(name) {
  return readFileSync(new URL(`source/${name}.svg`, import.meta.url), 'utf8');
}

/** Returns a canvas with `density` pixels to each of the drawing's units. */
export async function rasterize(svg, density = 1) {
  const scaled = svg.replace(
    /width="(\d+)" height="(\d+)"/,
    (_, width, height) => `width="${width * density}" height="${height * density}"`,
  );
  const image = await loadImage(Buffer.from(scaled));
  const canvas = createCanvas(image.width, image.height);
  canvas.getContext('2d').drawImage(image, 0, 0);
  return canvas;
}
