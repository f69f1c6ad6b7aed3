// Packs the game's drawings into grove.png and grove.json, a trimmed atlas in TexturePacker's JSON
// (Hash) format. Run `node demo/art/pack.js` after changing one of them.

import { writeFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import { format, resolveConfig } from 'prettier';
import { rasterize, readDrawing } from './drawings.js';

const SHEET_WIDTH = 1200;
/** Clear pixels between frames, so that smoothing never reaches a neighbour. */
const PADDING = 2;
const PLANTS = ['bush', 'flowers', 'grass', 'moss', 'mushrooms', 'tree-gold', 'tree-green', 'tree-rust'];
const STILLS = [...PLANTS, 'glow', 'seed', 'shadow', 'stone', 'wing', 'wren'];
const LEAVES = ['leaf-gold', 'leaf-lime', 'leaf-rust'];
const WALKERS = ['beetle', 'stag'];
const WALK_FRAMES = 6;
/** The legs as both walkers' drawings have them: hip, knee and foot, from back to front. */
const LEGS = ['M28 56L17 64L14 74', 'M46 58L42 67L45 76', 'M63 58L71 66L71 75'];

/** Moves each foot round a flat loop, half a cycle after its neighbour. */
function stepping(svg, phase) {
  return LEGS.reduce((result, leg, index) => {
    if (!result.includes(leg)) throw new Error(`A walker's drawing has no leg "${leg}". Update LEGS.`);
    const [hipX, hipY, kneeX, kneeY, footX, footY] = leg.match(/\d+/g).map(Number);
    const angle = 2 * Math.PI * (phase + index / 2);
    const [swing, lift] = [-8 * Math.cos(angle), 5 * Math.max(Math.sin(angle), 0)];
    const knee = `${kneeX + swing / 2} ${kneeY - lift / 2}`;
    return result.replace(leg, `M${hipX} ${hipY}L${knee}L${footX + swing} ${footY - lift}`);
  }, svg);
}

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

async function picture(name, svg, density) {
  const canvas = await rasterize(svg, density);
  return { name, canvas, ink: inkOf(canvas) };
}

/** Lays the pictures in rows, tallest first, and gives each its `frame`. */
function arrange(pictures) {
  let [x, y, nextRow] = [PADDING, PADDING, PADDING];
  return pictures
    .toSorted((a, b) => b.ink.h - a.ink.h)
    .map((each) => {
      const { w, h } = each.ink;
      if (x + w + PADDING > SHEET_WIDTH) [x, y] = [PADDING, nextRow];
      const frame = { x, y, w, h };
      x += w + PADDING;
      nextRow = Math.max(nextRow, y + h + PADDING);
      return { ...each, frame };
    });
}

const placed = arrange(
  await Promise.all([
    ...STILLS.map((name) => picture(name, readDrawing(name))),
    ...LEAVES.map((name) => picture(name, readDrawing(name), 2)),
    ...WALKERS.flatMap((name) =>
      Array.from({ length: WALK_FRAMES }, (_, i) =>
        picture(`${name}-${i}`, stepping(readDrawing(name), i / WALK_FRAMES)),
      ),
    ),
  ]),
);

const sheet = createCanvas(SHEET_WIDTH, Math.max(...placed.map(({ frame }) => frame.y + frame.h)) + PADDING);
const frames = {};
for (const { name, canvas, ink, frame } of placed) {
  sheet.getContext('2d').drawImage(canvas, frame.x - ink.x, frame.y - ink.y);
  const sourceSize = { w: canvas.width, h: canvas.height };
  const trimmed = ink.w < sourceSize.w || ink.h < sourceSize.h;
  frames[name] = { frame, rotated: false, trimmed, spriteSourceSize: ink, sourceSize };
}
const meta = {
  image: 'grove.png',
  format: 'RGBA8888',
  size: { w: sheet.width, h: sheet.height },
  scale: '1',
};

const atlasFile = new URL('grove.json', import.meta.url);
const json = await format(JSON.stringify({ frames, meta }), {
  ...(await resolveConfig(atlasFile)),
  parser: 'json',
});
writeFileSync(atlasFile, json);
writeFileSync(new URL(meta.image, import.meta.url), sheet.toBuffer('image/png'));
