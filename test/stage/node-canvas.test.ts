import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Sprite, Stage, Texture } from 'zelkova2d';
import { colorAt, definePixelTests } from '../support/pixel-cases';

definePixelTests(createCanvas);

test('draws an image decoded by @napi-rs/canvas', async () => {
  const art = createCanvas(8, 8);
  Object.assign(art.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 8, 8);
  const canvas = createCanvas(1, 1);
  const stage = new Stage({ canvas, width: 10, height: 10 });
  stage.root.addChild(new Sprite(Texture.from(await loadImage(art.toBuffer('image/png')))));
  stage.render();
  expect([colorAt(canvas, 1, 8), colorAt(canvas, 8, 1)]).toEqual(['red', 'clear']);
});
