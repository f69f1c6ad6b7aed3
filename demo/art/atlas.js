// Packs pictures into a trimmed atlas, in TexturePacker's JSON (Hash) format.

import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { format, resolveConfig } from 'prettier';
import { rasterize } from './drawings.js';

/** Clear pixels between frames, so that smoothing never reaches a neighbour. */
const PADDING = 2;

/** The box around every pixel that is not clear. */
function inkOf(canvas) {
  const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!data[pixel * 4 + 3]) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

export async function picture(name, svg, density) {
  const canvas = await rasterize(svg, density);
  return { name, canvas, ink: inkOf(canvas) };
}

/** Lays the pictures in rows, tallest first, and gives each its `frame`. */
function arrange(pictures, sheetWidth) {
  let [x, y, nextRow] = [PADDING, PADDING, PADDING];
  return pictures
    .toSorted((a, b) => b.ink.h - a.ink.h)
    .map((each) => {
      const { w, h } = each.ink;
      if (x + w + PADDING > sheetWidth) [x, y] = [PADDING, nextRow];
      const frame = { x, y, w, h };
      x += w + PADDING;
      nextRow = Math.max(nextRow, y + h + PADDING);
      return { ...each, frame };
    });
}

/** Writes the atlas to the URL `file`, and its image beside it. `scale` is the pixels to a stage unit. */
export async function writeAtlas(file, pictures, { width, scale = 1 }) {
  const placed = arrange(await Promise.all(pictures), width);
  const sheet = createCanvas(width, Math.max(...placed.map(({ frame }) => frame.y + frame.h)) + PADDING);
  const frames = {};
  for (const { name, canvas, ink, frame } of placed) {
    sheet.getContext('2d').drawImage(canvas, frame.x - ink.x, frame.y - ink.y);
    const sourceSize = { w: canvas.width, h: canvas.height };
    const trimmed = ink.w < sourceSize.w || ink.h < sourceSize.h;
    frames[name] = { frame, rotated: false, trimmed, spriteSourceSize: ink, sourceSize };
  }
  const meta = {
    image: `${basename(file.pathname, '.json')}.png`,
    format: 'RGBA8888',
    size: { w: sheet.width, h: sheet.height },
    scale: String(scale),
  };

  const json = await format(JSON.stringify({ frames, meta }), {
    ...(await resolveConfig(file)),
    parser: 'json',
  });
  writeFileSync(file, json);
  writeFileSync(new URL(meta.image, file), sheet.toBuffer('image/png'));
}
