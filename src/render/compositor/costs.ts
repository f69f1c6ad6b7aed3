// The cost model: how much time compositing some pictures is expected to save, against drawing each with drawImage.
// Prices are nanoseconds, measured in Chromium. Only their ratios matter.
import { A, B, C, D, TX, TY } from '../../core/records.js';
import type { Picture } from '../../draw/picture.js';
import { FRACTION } from '../../fraction.js';
import type { Rect } from '../../geometry.js';

// The ways in which a picture can lie on the pixels, from the cheapest for a canvas to the dearest.
const COPIED = 0;
const SHARP = 1;
const FILTERED = 2;
const TURNED = 3;

// The ways in which pictures can reach the canvas once they are composited.
/** With others that are already waiting. */
export const JOINED = 0;
export const DIRECT = 1;
/** By way of a second canvas. */
export const CARRIED = 2;
/** By way of one that is still in use, which the browser then copies. */
export const CROWDED = 3;

export interface Prices {
  /** Saved for each picture, and for each of its pixels, by the way in which it lies. */
  readonly picture: readonly number[];
  readonly pixel: readonly number[];
  /** Saved for a tinted picture, which a canvas needs a copy of. */
  readonly tint: number;
  /** Paid for each pixel of a label or shape, which is painted and read back whenever it moves, and for each of them. */
  readonly vectorPixel: number;
  readonly vector: number;
  /** Paid for handing a box of pixels to the canvas, and for each pixel in it, by its route. */
  readonly upload: number;
  readonly uploadedPixel: readonly number[];
}

export const SOFTWARE: Prices = {
  picture: [1500, 2000, 6000, 10_000],
  pixel: [0, 1, 5, 9],
  tint: 1000,
  vectorPixel: 10,
  vector: 70_000,
  upload: 25_000,
  uploadedPixel: [0, 0.8, 2, 6],
};

/**
 * A GPU fills pixels for next to nothing, so only the calls are saved, and only small pictures pay. These are the main
 * thread's times, with no pixel counted on to be hidden.
 */
export const ACCELERATED: Prices = {
  picture: [1300, 1300, 1300, 1800],
  pixel: [-0.8, -1.2, -1.8, -4],
  tint: 3000,
  vectorPixel: 10,
  vector: 70_000,
  upload: 250_000,
  uploadedPixel: [0, 1.5, 2, 3],
};

/** For a batch or an emitter. These prices assume a crowd, in which most pixels are hidden and cost nothing. */
export const ASKED: Prices = {
  picture: [2000, 2000, 2000, 2000],
  pixel: [-0.3, -0.3, -0.3, -0.3],
  tint: 1000,
  vectorPixel: 3,
  vector: 20_000,
  upload: 30_000,
  uploadedPixel: [0, 3, 3, 6],
};

/** Sums up some pictures, so that any prices can be put on them. */
export class Estimate {
  private readonly pictures = new Float64Array(4);
  private readonly pixels = new Float64Array(4);
  private tints = 0;
  private vectors = 0;
  private vectorPixels = 0;
  // The box around them, and the area that it is cut to.
  private left = FRACTION;
  private top = FRACTION;
  private right = FRACTION;
  private bottom = FRACTION;
  private area!: Rect;

  start(area: Rect): this {
    for (let way = COPIED; way <= TURNED; way++) this.pictures[way] = this.pixels[way] = 0;
    this.tints = this.vectors = this.vectorPixels = 0;
    this.left = this.top = Infinity;
    this.right = this.bottom = -Infinity;
    this.area = area;
    return this;
  }

  /** Adds the record or quad whose matrix is at `at`. */
  add(f32: Float32Array, at: number, picture: Picture, smoothed: boolean, tinted: boolean): void {
    const { area } = this;
    const a = f32[at + A]!;
    const b = f32[at + B]!;
    const c = f32[at + C]!;
    const d = f32[at + D]!;
    const width = Math.abs(a) + Math.abs(c);
    const height = Math.abs(b) + Math.abs(d);
    const x = f32[at + TX]! + (a + c - width) / 2;
    const y = f32[at + TY]! + (b + d - height) / 2;
    const across = Math.min(x + width, area.x + area.width) - Math.max(x, area.x);
    const down = Math.min(y + height, area.y + area.height) - Math.max(y, area.y);
    if (!(across > 0 && down > 0)) return;

    const isOwnSize = Math.abs(a * (picture.trim?.width ?? 1) - picture.width) < 0.01;
    const isCopied = isOwnSize && (!smoothed || (Number.isInteger(x) && Number.isInteger(y)));
    const way = b || c ? TURNED : isCopied ? COPIED : smoothed ? FILTERED : SHARP;
    this.pictures[way]!++;
    this.pixels[way]! += Math.min(across * down, Math.abs(a * d - b * c));
    if (tinted) this.tints++;
    if (x < this.left) this.left = x;
    if (y < this.top) this.top = y;
    if (x + width > this.right) this.right = x + width;
    if (y + height > this.bottom) this.bottom = y + height;
  }

  addVectors(count: number, pixels: number): void {
    this.vectors += count;
    this.vectorPixels += pixels;
  }

  /** In whole microseconds, so that returning it makes no garbage. */
  saving(prices: Prices, route: number): number {
    const { area } = this;
    let saved =
      this.tints * prices.tint - this.vectors * prices.vector - this.vectorPixels * prices.vectorPixel;
    for (let way = COPIED; way <= TURNED; way++)
      saved += this.pictures[way]! * prices.picture[way]! + this.pixels[way]! * prices.pixel[way]!;
    if (route !== JOINED) {
      const across = Math.max(Math.min(this.right, area.x + area.width) - Math.max(this.left, area.x), 0);
      const down = Math.max(Math.min(this.bottom, area.y + area.height) - Math.max(this.top, area.y), 0);
      saved -= prices.upload + across * down * prices.uploadedPixel[route]!;
    }
    return Math.floor(saved / 1000) | 0;
  }
}
