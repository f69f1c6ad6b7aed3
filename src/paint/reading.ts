// Reads pixels back. It goes by way of a canvas in software, as a browser takes the GPU away from one that is often read.
import type { Picture } from '../draw/picture.js';
import { createCanvas } from '../platform.js';
import { drawUpright } from './copies.js';
import * as cache from './pixel-cache.js';

/** The side of the canvas that small reads share. Making a canvas costs far more than reading one. */
const SHARED_SIDE = 256;

let shared: CanvasRenderingContext2D | undefined;

class Reading extends cache.Entry {
  pixels: ImageData | null = null;
  revision = 0;
}

/** A picture's pixels, upright and from the fractions of its x and y on. They are kept for the next caller. */
export function pixelsOf(picture: Picture): ImageData | null {
  const { texture, x, y, width, height } = picture;
  if (picture.whole && texture.$pixels) return texture.$pixels;
  const shelf = cache.shelfOfPicture(picture);
  const across = Math.ceil((x % 1) + width) || 1;
  const down = Math.ceil((y % 1) + height) || 1;
  const reading = cache.find<Reading>(shelf, cache.READ_BACK) ?? new Reading();
  if (!reading.shelf && cache.makeRoom(across * down * 4))
    cache.keep(shelf, cache.READ_BACK, reading, across * down * 4);
  if (reading.revision !== texture.$revision)
    reading.pixels = readPixels(across, down, (context) => drawUpright(context, picture));
  reading.revision = texture.$revision;
  return reading.pixels;
}

/** What `draw` paints in a clear box of this size. Null if that fails, as it does for a cross-origin image. */
export function readPixels(
  width: number,
  height: number,
  draw: (context: CanvasRenderingContext2D) => void,
): ImageData | null {
  const isSmall = Math.max(width, height) <= SHARED_SIDE;
  const context = isSmall ? sharedReader() : newReader(width, height);
  try {
    context.save();
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    context.clearRect(0, 0, width, height);
    context.beginPath();
    draw(context);
    context.restore();
    return context.getImageData(0, 0, width, height);
  } catch {
    // The canvas may be tainted now. Any other fault shows again when the image is drawn.
    shared = undefined;
    return null;
  } finally {
    if (!isSmall) freeCanvas(context);
  }
}

/** Clear pixels. Only a context can make them everywhere. */
export function createPixels(width: number, height: number): ImageData {
  return sharedReader().createImageData(width, height);
}

/** Safari limits the memory of all canvases together, and collects them late. */
export function freeCanvas({ canvas }: CanvasRenderingContext2D): void {
  canvas.width = canvas.height = 1;
}

function sharedReader(): CanvasRenderingContext2D {
  return (shared ??= newReader(SHARED_SIDE, SHARED_SIDE));
}

function newReader(width: number, height: number): CanvasRenderingContext2D {
  return createCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
}
