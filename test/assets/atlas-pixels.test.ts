// One picture, packed every way in every format, must paint what the picture itself paints.
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { Sprite, Stage, Texture } from 'zelkova2d';
import { FORMATS, LINE_FORMATS, load, packed } from './atlas-fixtures';

const TRIM = { w: 7, h: 4, left: 1, top: 4, fullW: 12, fullH: 10 };

const picture = createCanvas(TRIM.fullW, TRIM.fullH);
for (let x = 0; x < TRIM.w; x++) {
  for (let y = 0; y < TRIM.h; y++) {
    const context = Object.assign(picture.getContext('2d'), { fillStyle: `rgb(${x * 40}, ${y * 80}, 200)` });
    context.fillRect(TRIM.left + x, TRIM.top + y, 1, 1);
  }
}

/** Its neighbours are red, so that reading a pixel too far shows. */
function pack({ x, y, w, h, left, top, rotated }, anticlockwise) {
  const sheet = createCanvas(32, 32);
  const context = Object.assign(sheet.getContext('2d'), { fillStyle: 'red' });
  context.fillRect(0, 0, 32, 32);
  if (rotated && anticlockwise) context.setTransform(0, -1, 1, 0, x, y + w);
  else if (rotated) context.setTransform(0, 1, -1, 0, x + h, y);
  else context.translate(x, y);
  context.clearRect(0, 0, w, h);
  context.drawImage(picture, left, top, w, h, 0, 0, w, h);
  return Texture.from(sheet);
}

function paint(art, pose) {
  const canvas = createCanvas(1, 1);
  const stage = new Stage({ canvas, width: 80, height: 80, pixelArt: true });
  const sprite = new Sprite(art);
  sprite.setPosition(40, 40);
  pose(sprite);
  stage.root.addChild(sprite);
  stage.render();
  const pixels = Buffer.from(canvas.getContext('2d').getImageData(0, 0, 80, 80).data);
  const box = sprite.getBoundingBox();
  stage.dispose();
  expect(pixels.some(Boolean)).toBe(true);
  return { box, pixels: pixels.toString('hex') };
}

const POSES = [
  () => {},
  (sprite) => sprite.setScale(3),
  (sprite) => sprite.setFlippedX(true),
  (sprite) => sprite.setFlippedY(true),
  (sprite) => sprite.setAnchorPoint(0.25, 1),
  (sprite) => sprite.setRotation(90),
];

describe.each([...FORMATS, ...LINE_FORMATS])('$format', ({ write, rotates, anticlockwise }) => {
  const whole = { w: TRIM.fullW, h: TRIM.fullH };
  const packings = [
    ['plain', whole],
    ['trimmed', TRIM],
    ['rotated', { ...whole, rotated: true }],
    ['trimmed and rotated', { ...TRIM, rotated: true }],
  ].filter(([, { rotated }]) => rotates || !rotated);

  test.each(packings)('paints the picture when %s', async (_, packing) => {
    const frame = packed('a', { x: 3, y: 5, ...packing });
    const atlas = await load(write([frame]), pack(frame, anticlockwise));
    for (const pose of POSES)
      expect(paint(atlas.getFrame('a'), pose)).toEqual(paint(Texture.from(picture), pose));
  });
});
