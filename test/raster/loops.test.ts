// The SIMD loops, driven directly.
import { describe, expect, test } from 'vitest';
import * as layout from '../../assembly/raster/layout';
import { createRandom } from '../../demo/scenes/random';
import { Commands, NO_CLIP } from '../../src/render/compositor/commands';
import { imageFrom, imageSize } from '../../src/render/compositor/images';
import { raster, rasterHeap, startRaster } from '../../src/core/raster';
import { referencePixels } from './reference';

// More than one strip across and one band down.
const WIDTH = 148;
const HEIGHT = 140;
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

const surface = guarded((WIDTH * 5 + 3 * 4) * layout.BAND_ROWS);
const commands = guarded(256 * layout.COMMAND_SIZE);
rasterHeap.u8.fill(0, surface, surface + WIDTH * 5 * layout.BAND_ROWS);

function makeImage(width, height, texel) {
  const pixels = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++) pixels.set(texel(i % width, Math.floor(i / width)), i * 4);
  const size = imageSize(width, height);
  const [made, address] = [imageFrom(pixels, width, height, 0), guarded(size)];
  rasterHeap.u8.copyWithin(address, made, made + size - layout.IMAGE_SLACK);
  return { width, height, pixels, address };
}

/** Premultiplied, unless `straightened`. */
function composite(sprites, pixelArt, straightened = false) {
  const list = new Commands();
  for (const { matrix, image, color, blend = 0, flash, solid, clip, window } of sprites) {
    const [a, b, c, d, tx, ty] = matrix;
    const packed = (bytes) => new Int32Array(Uint8Array.from(bytes).buffer)[0];
    list.clip = NO_CLIP;
    if (clip)
      list.addClip({ x: clip[0], y: clip[1], width: clip[2] - clip[0], height: clip[3] - clip[1] }, 0);
    const extras = list.addExtras(flash ? packed(flash) : 0, window && layout.WINDOWED, window);
    const flags = blend | extras | (solid ? layout.FILLED : pixelArt ? layout.SHARP : 0);
    list.add({ a, b, c, d, tx, ty }, image.address | flags, packed(color));
  }
  rasterHeap.i32.set(list.i32.subarray(0, list.words), commands / 4);
  const end = commands + list.words * 4;
  list.clear();
  const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
  raster.useSurface(surface, WIDTH);
  raster.survey(commands, end, 0, 0, WIDTH, HEIGHT);
  const [left, first, right, last] = rasterHeap.i32.subarray(layout.BOX_LEFT / 4);
  for (let top = first, bottom; top < last && left < right; top = bottom) {
    bottom = Math.min(top + layout.BAND_ROWS, last);
    bottom = raster.compositeBand(commands, end, top, bottom, 0, layout.BLEND_BITS);
    if (straightened) raster.straightenBand(top, bottom);
    for (let y = top; y < bottom; y++) {
      const row = surface + (y - top) * WIDTH * 4;
      pixels.set(rasterHeap.u8.subarray(row, row + (right - left) * 4), (y * WIDTH + left) * 4);
    }
  }
  return pixels;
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
        const blend = random() < 0.35 ? pick([1, 1, 2, 3, 4]) : 0;
        const [x, y] = place();
        const clip = random() < 0.2 && [x - 70, y - 70, x + 30, y + 30];
        if (random() < 0.1) return { image: white, color, blend, clip, matrix, solid: true };
        return {
          image,
          color,
          blend,
          clip,
          matrix,
          flash: random() < 0.15 && [byte(), byte(), byte(), byte() | 1],
        };
      });
      const pixels = composite(sprites, pixelArt);
      const expected = referencePixels(sprites, WIDTH, HEIGHT, pixelArt);
      const worst = (layer, values) =>
        layer.reduce(
          (most, value, i) =>
            expected.doubtful[i >> 2] ? most : Math.max(most, Math.abs(value - values[i])),
          0,
        );
      // Weights have eight bits, and each sprite over a pixel rounds to a byte.
      const allowed = count === 1 ? 3 : 5;
      expect(worst(pixels, expected.pixels)).toBeLessThanOrEqual(allowed);
      expect(expected.doubtful.filter(Boolean).length).toBeLessThan(WIDTH * HEIGHT * 0.2);
      if (count === 60) expect(pixels.some(Boolean)).toBe(true);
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
        const clip = random() < 0.1 && Array.from({ length: 4 }, hostile);
        const [x, y, width, height] = Array.from({ length: 4 }, hostile);
        const window = random() < 0.2 ? { x, y, width, height } : undefined;
        return {
          matrix,
          image: pick(reds),
          color: [255, 255, 255, 255],
          blend: pick([0, 0, 1, 2, 3]),
          clip,
          window,
        };
      });
      const pixels = composite(sprites, pixelArt);
      const [left, top, right, bottom] = rasterHeap.i32.subarray(layout.BOX_LEFT / 4);
      const words = new Int32Array(pixels.buffer);
      let strays = 0;
      for (let i = 0; i < WIDTH * HEIGHT; i++) {
        const pixel = words[i];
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
  const before = composite(sprites, false);
  const after = composite(sprites, false, true);
  const again = after.map((value, i) => (i % 4 === 3 ? value : Math.round((value * after[i | 3]) / 255)));
  expect(after.some((value, i) => value !== before[i])).toBe(true);
  expect(again.findIndex((value, i) => value !== before[i])).toBe(-1);
});

test('a band with too much waiting to be blended is cut short, and comes out the same', () => {
  const image = makeImage(1, 1, () => [250, 240, 230, 20]);
  const sprites = Array.from({ length: 60 }, (_, i) => {
    return { image, matrix: [WIDTH, 0, 0, HEIGHT, 0, 0], color: [255, 255, 255, 255], blend: 2 + (i % 2) };
  });
  const pixels = new Int32Array(composite(sprites, false).buffer);
  const [one] = new Int32Array(
    composite(
      sprites.map((sprite) => ({ ...sprite, matrix: [1, 0, 0, 1, 0, 0] })),
      false,
    ).buffer,
  );
  expect([one !== 0, pixels.every((pixel) => pixel === one)]).toEqual([true, true]);
  composite(sprites, false);
  const end = commands + sprites.length * layout.COMMAND_SIZE;
  expect(raster.compositeBand(commands, end, 0, layout.BAND_ROWS, 0, layout.BLEND_BITS)).toBeLessThan(
    layout.BAND_ROWS,
  );
});
