// The SIMD loops, driven directly.
import { describe, expect, test } from 'vitest';
import * as layout from '../../assembly/raster/layout';
import { createRandom } from '../../demo/scenes/random';
import { imageSize, writeImage } from '../../src/render/compositor/images';
import { raster, rasterHeap, startRaster } from '../../src/core/raster';
import { referenceLayers } from './reference';

// More than one strip across and one band down.
const WIDTH = 148;
const HEIGHT = 140;
const LAYER_BYTES = WIDTH * layout.BAND_ROWS * 4;
const GUARD = 4096;
const POISON = 0xa5;

startRaster();

const guards: number[] = [];

function guarded(bytes) {
  const block = raster.allocate(bytes + 2 * GUARD);
  rasterHeap.u8.fill(POISON, block, block + bytes + 2 * GUARD);
  guards.push(block, block + GUARD + bytes);
  return block + GUARD;
}

const surface = guarded(3 * LAYER_BYTES + 2 * layout.BAND_ROWS * 4);
const commands = guarded(128 * layout.COMMAND_SIZE);

function makeImage(width, height, texel) {
  const pixels = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++) pixels.set(texel(i % width, Math.floor(i / width)), i * 4);
  const address = guarded(imageSize(width, height));
  writeImage(address, pixels, width, height);
  return { width, height, pixels, address };
}

/** The two layers, premultiplied unless `straightened`. */
function composite(sprites, pixelArt, straightened = false) {
  let at = commands;
  for (const { matrix, image, color, adds, flash, solid } of sprites) {
    if (flash) {
      rasterHeap.u8.fill(0, at, at + layout.COMMAND_SIZE).set(flash, at);
      at += layout.COMMAND_SIZE;
    }
    const flags = (adds ? layout.ADDITIVE : 0) | (flash ? layout.FLASHED : 0);
    rasterHeap.f32.set(matrix, at / 4);
    rasterHeap.i32[(at + layout.COMMAND_IMAGE) / 4] =
      image.address | flags | (solid ? layout.SOLID : pixelArt ? layout.SHARP : 0);
    rasterHeap.u8.set(color, at + layout.COMMAND_COLOR);
    at += layout.COMMAND_SIZE;
  }
  const count = (at - commands) / layout.COMMAND_SIZE;
  const [normal, additive] = [0, 1].map(() => new Uint8Array(WIDTH * HEIGHT * 4));
  raster.useSurface(surface, LAYER_BYTES, WIDTH);
  raster.survey(commands, count, 0, 0, WIDTH, HEIGHT);
  const [, first, , last] = rasterHeap.i32.subarray(layout.BOX_LEFT / 4);
  for (let top = first; top < last; top += layout.BAND_ROWS) {
    const bottom = Math.min(top + layout.BAND_ROWS, last);
    rasterHeap.u8.fill(0, surface, surface + 2 * LAYER_BYTES);
    raster.compositeBand(commands, count, top, bottom, 0);
    if (straightened) raster.finishBand(top, bottom, false);
    [normal, additive].forEach((layer, i) => {
      const start = surface + i * LAYER_BYTES;
      const rows = Math.min(layout.BAND_ROWS, HEIGHT - top);
      layer.set(rasterHeap.u8.subarray(start, start + rows * WIDTH * 4), top * WIDTH * 4);
    });
  }
  return { normal, additive };
}

const random = createRandom(1);
const range = (low, high) => low + random() * (high - low);
const pick = (choices) => choices[Math.floor(random() * choices.length)];
const byte = () => Math.floor(range(0, 256));
const signed = (low, high) => range(low, high) * pick([1, -1]);
const place = () => [range(-20, WIDTH), range(-20, HEIGHT)];

const MATRICES = {
  'whole pixels': (w, h) => [w, 0, 0, h, ...place().map(Math.round)],
  'between pixels': (w, h) => [w, 0, 0, h, ...place()],
  mirrored: (w, h) => [-w, 0, 0, h * pick([1, -1]), ...place()],
  enlarged: (w, h) => [w * signed(1, 4), 0, 0, h * signed(0.5, 4), ...place()],
  shrunk: (w, h) => [w * signed(0.02, 1), 0, 0, h * signed(0.02, 1), ...place()],
  'a quarter turn': () => [0, signed(2, 50), signed(2, 50), 0, ...place()],
  'skewed along one axis': () => [signed(5, 50), 0, signed(1, 20), signed(5, 50), ...place()],
  'any transform': () => [signed(0, 50), signed(0, 50), signed(0, 50), signed(0, 50), ...place()],
};

const white = makeImage(1, 1, () => [255, 255, 255, 255]);

describe.each([false, true])('with pixelArt %s', (pixelArt) => {
  const images = [
    makeImage(1, 1, () => [200, 100, 50, 255]),
    makeImage(13, 7, () => [byte(), byte(), byte(), byte()]),
    makeImage(37, 41, () => [byte(), byte(), byte(), 255]),
    makeImage(30, 30, (x, y) => [byte(), byte(), byte(), Math.hypot(x - 12, y - 17) < 11 ? 255 : 0]),
  ];

  test.each(Object.keys(MATRICES))('the loops match the reference: %s', (kind) => {
    for (const count of [1, 1, 1, 1, 1, 1, 12, 60]) {
      const sprites = Array.from({ length: count }, () => {
        const image = pick(images);
        const color = random() < 0.6 ? [255, 255, 255, 255] : [byte(), byte(), byte(), byte()];
        const matrix = MATRICES[kind](image.width, image.height);
        const adds = random() < 0.2;
        if (random() < 0.1) return { image: white, color, adds, matrix, solid: true };
        return { image, color, adds, matrix, flash: random() < 0.15 && [byte(), byte(), byte(), byte() | 1] };
      });
      const { normal, additive } = composite(sprites, pixelArt);
      const expected = referenceLayers(sprites, WIDTH, HEIGHT, pixelArt);
      const worst = (layer, values) =>
        layer.reduce(
          (most, value, i) =>
            expected.doubtful[i >> 2] ? most : Math.max(most, Math.abs(value - values[i])),
          0,
        );
      // Weights have eight bits, and each sprite over a pixel rounds to a byte.
      const allowed = count === 1 ? 3 : 5;
      expect(worst(normal, expected.normal)).toBeLessThanOrEqual(allowed);
      expect(worst(additive, expected.additive)).toBeLessThanOrEqual(allowed);
      expect(expected.doubtful.filter(Boolean).length).toBeLessThan(WIDTH * HEIGHT * 0.2);
      if (count === 60) expect(normal.some(Boolean)).toBe(true);
    }
  });

  test('no transform reads outside its image or writes outside its box', () => {
    // Poison has green and blue in it, and these have none.
    const reds = [1, 5, 32].map((side) => makeImage(side, side, () => [255, 0, 0, 200]));
    const extremes = [0, 0, 0, NaN, Infinity, 3e38, 2 ** 31, 2 ** 24, 1e9, 1e-9, 1e-40, 0.5, 1, 5, 32, WIDTH];
    const hostile = () => (random() < 0.6 ? pick(extremes) * pick([1, -1]) : range(-200, 200));
    let drew = 0;
    for (let round = 0; round < 1500; round++) {
      const sprites = Array.from({ length: pick([1, 8]) }, () => {
        const matrix = Array.from({ length: 6 }, hostile);
        if (random() < 0.4) matrix[1] = matrix[2] = 0;
        if (random() < 0.1) return { matrix, image: white, color: [255, 0, 0, 200], solid: true };
        return { matrix, image: pick(reds), color: [255, 255, 255, 255], adds: random() < 0.3 };
      });
      const { normal, additive } = composite(sprites, pixelArt);
      const [left, top, right, bottom] = rasterHeap.i32.subarray(layout.BOX_LEFT / 4);
      const [normals, additives] = [normal, additive].map(({ buffer }) => new Int32Array(buffer));
      let strays = 0;
      for (let i = 0; i < WIDTH * HEIGHT; i++) {
        const pixel = normals[i] | additives[i];
        if (!pixel) continue;
        const x = i % WIDTH;
        const y = Math.floor(i / WIDTH);
        if (pixel & 0xffff00 || x < left || x >= right || y < top || y >= bottom) strays++;
        drew++;
      }
      expect(strays, sprites.map(({ matrix }) => matrix).join('; ')).toBe(0);
    }
    expect(drew).toBeGreaterThan(100_000);
    const broken = guards.filter((at) => rasterHeap.u8.subarray(at, at + GUARD).some((b) => b !== POISON));
    expect(broken).toEqual([]);
  });
});

test('straightening loses nothing that premultiplying again would show', () => {
  const image = makeImage(WIDTH, HEIGHT, () => [byte(), byte(), byte(), pick([0, 255, byte()])]);
  const sprites = [{ image, matrix: [WIDTH, 0, 0, HEIGHT, 0, 0], color: [255, 255, 255, 255] }];
  const before = composite(sprites, false).normal;
  const after = composite(sprites, false, true).normal;
  const again = after.map((value, i) => (i % 4 === 3 ? value : Math.round((value * after[i | 3]) / 255)));
  expect(after.some((value, i) => value !== before[i])).toBe(true);
  expect(again.findIndex((value, i) => value !== before[i])).toBe(-1);
});
