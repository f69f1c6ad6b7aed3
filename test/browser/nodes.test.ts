import { expect, test } from 'vitest';
import { Texture } from 'zelkova2d';
import imageUrl from '../../demo/art/card-a.png?url';
import { copyOf } from '../../src/paint/copies';
import { ageCache } from '../../src/paint/pixel-cache';
import { defineDrawingTests } from '../nodes/drawing-cases';

const createCanvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });

defineDrawingTests(createCanvas);

test('a cross-origin image is tinted, and taints no copy of another texture', async () => {
  const image = new Image();
  // The test server again, under another origin.
  image.src = `http://other.localhost:${location.port}${imageUrl}`;
  await image.decode();
  const corner = (texture) => new texture.$picture.constructor(texture, { x: 0, y: 0, width: 4, height: 4 });
  const read = (copy) => copy.getContext('2d').getImageData(0, 0, 1, 1);
  const [foreign, own] = [corner(Texture.from(image)), corner(Texture.from(createCanvas(4, 4)))];
  for (let rgb = 0; rgb < 200; rgb++) {
    ageCache();
    copyOf(foreign, rgb);
  }
  expect(() => read(copyOf(foreign, 255))).toThrow(expect.objectContaining({ name: 'SecurityError' }));
  expect(read(copyOf(own, 255)).width).toBe(1);
});
