import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Sprite, SpriteBatchNode, SpriteFrame, Stage, Texture } from 'zelkova2d';
import { imageWordOf, startImageFrame } from '../../src/render/compositor/images';
import { ageCache, CACHE_BUDGET, cacheSize, forgetPixels } from '../../src/paint/pixel-cache';
import { raster, startRaster } from '../../src/core/raster';
import { colorAt } from '../support/pixel-cases';

startRaster();

const imageOf = (picture) => imageWordOf(picture, false);

function red(side) {
  const canvas = createCanvas(side, side);
  const context = canvas.getContext('2d');
  context.fillStyle = 'red';
  context.fillRect(0, 0, side, side);
  return Texture.from(canvas);
}

test('pictures of one rectangle share a copy', () => {
  const texture = red(16);
  const imageAt = (x) => imageOf(new SpriteFrame(texture, { x, y: 0, width: 8, height: 8 }).$picture);
  expect(imageAt(0)).toBe(imageAt(0));
  expect(imageAt(1)).not.toBe(imageAt(0));
  expect(imageAt(0.5)).not.toBe(imageAt(0));
});

test('a batch draws on a Node canvas, and a steady one grows no memory', () => {
  const canvas = createCanvas(1, 1);
  const stage = new Stage({ canvas, width: 40, height: 40 });
  const batch = new SpriteBatchNode();
  const texture = red(8);
  stage.root.addChild(batch);
  for (let i = 0; i < 200; i++) batch.addChild(new Sprite(texture));
  stage.render();
  const { buffer } = raster.memory;
  for (let frame = 0; frame <= 300; frame++) {
    batch.setPosition(frame / 10, 30);
    stage.render();
  }
  expect(stage.stats.batched).toBe(200);
  expect([colorAt(canvas, 30, 10), colorAt(canvas, 20, 10)]).toEqual(['red', 'clear']);
  expect(raster.memory.buffer === buffer).toBe(true);
});

test('the cache keeps no texture alive', async () => {
  const weak = (() => {
    const texture = red(8);
    expect(imageOf(texture.$picture)).not.toBe(0);
    return new WeakRef(texture);
  })();
  await new Promise((resolve) => setTimeout(resolve));
  globalThis.gc!();
  expect(weak.deref()).toBeUndefined();
});

test('a full cache refuses pictures while its own are in use, and then evicts them', () => {
  forgetPixels();
  const pictures = Array.from({ length: 100 }, () => red(512).$picture);
  const addresses = pictures.map((picture) => imageOf(picture));
  expect(addresses[0]).not.toBe(0);
  expect(addresses[99]).toBe(0);
  expect(cacheSize().bytes).toBeLessThanOrEqual(CACHE_BUDGET);

  for (let tick = 0; tick < 200; tick++) {
    ageCache();
    startImageFrame();
    imageOf(pictures[0]);
  }
  expect(imageOf(pictures[99])).not.toBe(0);
  expect(imageOf(pictures[0])).toBe(addresses[0]);
  expect(imageOf(pictures[1])).not.toBe(0);
});
