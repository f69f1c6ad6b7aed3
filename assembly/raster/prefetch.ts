// The loops go down one strip at a time. That cuts across the rows of a wide image, such as a background, so the
// processor cannot read ahead. Reading along the rows first brings them into its cache far sooner.
import { strideOf } from './image';
import { IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH } from './layout';
import { sprite } from './sprite';

/** In pixels. A narrower sprite gains nothing. */
export const WIDE = 256;
const CACHE_LINE = 64;

/** Takes the sum of the reads, so that the compiler keeps them. */
const SINK = memory.data(4, 4);

/** Fetches the texels that an upright sprite shows in its box. */
export function prefetchTexels(): void {
  const image = sprite().image;
  const width = <f32>load<i32>(image, IMAGE_WIDTH);
  const height = <f32>load<i32>(image, IMAGE_HEIGHT);
  // Most texels of a much shrunk image are never read.
  if (abs(sprite().a) * 2 < width || abs(sprite().d) * 2 < height) return;
  const left = texelAt(sprite().left, sprite().x, sprite().a, width) * 4;
  const right = texelAt(sprite().right, sprite().x, sprite().a, width) * 4;
  const top = texelAt(sprite().top, sprite().y, sprite().d, height);
  const bottom = texelAt(sprite().bottom, sprite().y, sprite().d, height);
  let sum = 0;
  for (let y = min(top, bottom); y <= max(top, bottom); y++) {
    const row = image + y * strideOf(image);
    for (let x = min(left, right); x < max(left, right); x += CACHE_LINE)
      sum += load<i32>(row + x, IMAGE_TEXELS);
  }
  store<i32>(SINK, sum);
}

function texelAt(pixel: i32, origin: f32, extent: f32, texels: f32): i32 {
  return <i32>(min(max((<f32>pixel - origin) / extent, 0), 1) * texels);
}
