// The cost model: how much time compositing some pictures is expected to save, against drawing each with drawImage.
// Prices are nanoseconds, measured in Chromium. Only their ratios matter.
import { A, B, C, D, TX, TY } from '../../core/records.js';
import type { Picture } from '../../draw/picture.js';
import { FRACTION } from '../../fraction.js';
import type { Rect } from '../../geometry.js';

// The ways in which a picture can lie on the pixels, from the cheapest for a canvas to the dearest.
export const COPIED = 0;
export const SHARP = 1;
export const FILTERED = 2;
const TURNED = 3;
/** Where the pixels of each way are summed, after the pictures. */
const PIXELS = 4;
/** Tinted pictures, which a canvas needs a copy of. */
const TINTS = 8;
/** Clips and isolated groups. */
export const GROUPS = 9;

// The ways in which pictures can reach the canvas once they are composited.
/** With others that are already waiting. */
export const JOINED = 0;
export const DIRECT = 1;
/** By way of a second canvas. */
export const CARRIED = 2;
/** By way of one that is still in use, which the browser then copies. Reading the canvas back costs about the same. */
export const CROWDED = 3;

interface Prices {
  /** Saved for each of an estimate's sums: pictures by their way, their pixels likewise, tints, and groups. */
  readonly saved: readonly number[];
  /** No more than so many layers of pixels are counted, as the rest are taken to be hidden. */
  readonly depth: number;
  /** Paid for handing a box of pixels to the canvas, and for each pixel in it, by its route. */
  readonly upload: number;
  readonly uploadedPixel: readonly number[];
}

export const SOFTWARE: Prices = {
  saved: [1500, 2000, 6000, 10_000, -0.3, 1, 5, 9, 1000, 8000],
  depth: Infinity,
  upload: 25_000,
  uploadedPixel: [0, 0.8, 2, 6],
};

/**
 * A GPU fills pixels for next to nothing, so only the calls are saved, and only small pictures pay. These are the main
 * thread's times, with no pixel counted on to be hidden.
 */
export const ACCELERATED: Prices = {
  saved: [1300, 1300, 1300, 1800, -0.8, -1.2, -1.8, -4, 3000, 3000],
  depth: Infinity,
  upload: 250_000,
  uploadedPixel: [0, 1.5, 2, 3],
};

/** For a batch or an emitter. These prices assume a crowd, in which most pixels are hidden. */
export const ASKED: Prices = {
  saved: [2000, 2000, 2000, 2000, -0.8, -1.2, -1.8, -4, 1000, 3000],
  depth: 2.5,
  upload: 30_000,
  uploadedPixel: [0, 3, 3, 6],
};

/** Sums up some pictures, so that any prices can be put on them. */
export class Estimate {
  readonly sums = new Float64Array(10);
  // The box around them, and the area that it is cut to.
  private left = FRACTION;
  private top = FRACTION;
  private right = FRACTION;
  private bottom = FRACTION;
  private area!: Rect;

  start(area: Rect): this {
    this.sums.fill(0);
    this.left = this.top = Infinity;
    this.right = this.bottom = -Infinity;
    this.area = area;
    return this;
  }

  /** Adds the record or quad whose matrix is at `at`, as if there were `times` of it. */
  add(
    f32: Float32Array,
    at: number,
    picture: Picture,
    smoothed: boolean,
    tinted: boolean,
    times: number,
  ): void {
    const { area, sums } = this;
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
    sums[way]! += times;
    sums[PIXELS + way]! += Math.min(across * down, Math.abs(a * d - b * c)) * times;
    if (tinted) sums[TINTS]! += times;
    if (x < this.left) this.left = x;
    if (y < this.top) this.top = y;
    if (x + width > this.right) this.right = x + width;
    if (y + height > this.bottom) this.bottom = y + height;
  }

  /** Adds one picture that fills a box, which lies within the area. */
  addBox({ x, y, width, height }: Rect, way: number): void {
    this.sums[way]!++;
    this.sums[PIXELS + way]! += width * height;
    this.left = Math.min(this.left, x);
    this.top = Math.min(this.top, y);
    this.right = Math.max(this.right, x + width);
    this.bottom = Math.max(this.bottom, y + height);
  }

  /** Adds another's sums, but not its box. */
  addSums({ sums }: Estimate): void {
    for (let i = 0; i < sums.length; i++) this.sums[i]! += sums[i]!;
  }

  /** In whole microseconds, so that returning it makes no garbage. */
  saving(prices: Prices, route: number): number {
    const { area, sums } = this;
    const across = Math.max(Math.min(this.right, area.x + area.width) - Math.max(this.left, area.x), 0);
    const down = Math.max(Math.min(this.bottom, area.y + area.height) - Math.max(this.top, area.y), 0);
    let pixels = 1;
    for (let i = PIXELS; i < TINTS; i++) pixels += sums[i]!;
    const shown = Math.min(((across * down + 1) * prices.depth) / pixels, 1);
    let saved = route === JOINED ? 0 : -prices.upload - across * down * prices.uploadedPixel[route]!;
    for (let i = 0; i < sums.length; i++)
      saved += sums[i]! * prices.saved[i]! * (i >= PIXELS && i < TINTS ? shown : 1);
    return Math.floor(saved / 1000) | 0;
  }
}
