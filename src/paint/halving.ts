// Two ways to make a smaller copy of a picture, in which each texel is the mean of those that it covers.
import type { Picture } from '../draw/picture.js';
import { drawUpright } from './copies.js';
import * as cache from './pixel-cache.js';
import { createPixels, pixelsOf } from './reading.js';

/** A zoom can shrink hundreds of small pictures in one frame, and a canvas for each would cost ten times as much. */
const MOST_TEXELS_BY_HAND = 128 * 128;

/** Undefined if the picture is large, or cannot be read. */
export function halveByHand(picture: Picture, across: number, down: number): ImageData | undefined {
  const { width, height } = picture;
  const pixels = width * height <= MOST_TEXELS_BY_HAND && pixelsOf(picture);
  if (!pixels) return undefined;
  const result = createPixels(across, down);
  average(pixels, picture.x % 1, picture.y % 1, width / across, height / down, result);
  return result;
}

/** Each texel of the result covers `wide` by `high` of the pixels, from `left` and `top` on. */
function average(
  pixels: ImageData,
  left: number,
  top: number,
  wide: number,
  high: number,
  result: ImageData,
): void {
  const { data, width, height } = pixels;
  const { data: out, width: across, height: down } = result;
  for (let row = 0, to = 0; row < down; row++) {
    const startY = top + row * high;
    const endY = Math.min(startY + high, height);
    for (let column = 0; column < across; column++, to += 4) {
      const startX = left + column * wide;
      const endX = Math.min(startX + wide, width);
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      for (let y = startY | 0; y < endY; y++) {
        const share = Math.min(y + 1, endY) - Math.max(y, startY);
        for (let x = startX | 0, from = (y * width + x) * 4; x < endX; x++, from += 4) {
          const weight = data[from + 3] * share * (Math.min(x + 1, endX) - Math.max(x, startX));
          red += data[from] * weight;
          green += data[from + 1] * weight;
          blue += data[from + 2] * weight;
          alpha += weight;
        }
      }
      if (!alpha) continue;
      out[to] = red / alpha;
      out[to + 1] = green / alpha;
      out[to + 2] = blue / alpha;
      out[to + 3] = alpha / (wide * high);
    }
  }
}

/** A filtered draw at half size takes the mean of each four texels, so it goes down in such steps. */
export function halveOnCanvas(picture: Picture, result: CanvasRenderingContext2D): void {
  const { width: lastWidth, height: lastHeight } = result.canvas;
  let { width, height } = picture;
  let image = picture.texture.source as CanvasImageSource;
  let [x, y] = [0, 0];
  if (!picture.whole) {
    [x, y] = [picture.x % 1, picture.y % 1];
    const copy = cache.createContext(Math.ceil(x + width), Math.ceil(y + height), {
      willReadFrequently: true,
    });
    drawUpright(copy, picture);
    image = copy.canvas;
  }
  result.clearRect(0, 0, lastWidth, lastHeight);
  for (let step; step !== result; x = y = 0) {
    const across = Math.max(Math.ceil(width / 2), lastWidth);
    const down = Math.max(Math.ceil(height / 2), lastHeight);
    const isLast = across === lastWidth && down === lastHeight;
    step = isLast ? result : cache.createContext(across, down, { willReadFrequently: true });
    step.drawImage(image, x, y, width, height, 0, 0, across, down);
    [image, width, height] = [step.canvas, across, down];
  }
}
