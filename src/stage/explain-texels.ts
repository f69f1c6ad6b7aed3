// Which pixels of images are opaque. An explanation asks about thousands, so they are read a block at a time.
import type { Picture, PixelSource } from '../draw/picture.js';
import type { Point } from '../geometry.js';
import { createCanvas } from '../platform.js';

const SIDE = 128;

/** Make one for each explanation, as an image's pixels can change. */
export class Texels {
  /** Null for a block that may not be read. */
  private readonly blocks = new Map<PixelSource, Map<string, Uint8ClampedArray | null>>();

  /** False for null, which stands for a part of the picture that was trimmed away. */
  isOpaque({ texture }: Picture, texel: Point | null): boolean {
    // A plain object with a size stands in for an image on a headless stage, and is nothing but its box.
    if (Object.getPrototypeOf(texture.source) === Object.prototype) return true;
    if (!texel) return false;
    const [x, y] = [texel.x % SIDE, texel.y % SIDE];
    const [left, top] = [texel.x - x, texel.y - y];
    const key = `${left} ${top}`;
    if (!this.blocks.has(texture)) this.blocks.set(texture, new Map());
    const blocks = this.blocks.get(texture)!;
    if (!blocks.has(key)) blocks.set(key, readBlock(texture, left, top));
    return blocks.get(key)?.[(y * SIDE + x) * 4 + 3] === 255;
  }
}

function readBlock({ source }: PixelSource, left: number, top: number): Uint8ClampedArray | null {
  try {
    const context = createCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true })!;
    context.drawImage(source as CanvasImageSource, -left, -top);
    return context.getImageData(0, 0, SIDE, SIDE).data;
  } catch {
    return null;
  }
}
