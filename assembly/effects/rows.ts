// Reading values and rows. This module works in the compositor's memory, on its images, so it can have no static data.
// Loops run up to seven pixels past the end of a row. They go from the top down, so the next row mends that.
import { IMAGE_HEIGHT, IMAGE_TEXELS, IMAGE_WIDTH } from '../raster/layout';
import { ROW_SLACK } from './layout';

export function valueAt(values: usize, index: i32): f32 {
  return load<f32>(values + index * 4);
}

export function wholeAt(values: usize, index: i32): i32 {
  return <i32>valueAt(values, index);
}

export function widthOf(image: usize): i32 {
  return load<i32>(image, IMAGE_WIDTH);
}

export function heightOf(image: usize): i32 {
  return load<i32>(image, IMAGE_HEIGHT);
}

export function rowOf(image: usize, y: i32): usize {
  return image + IMAGE_TEXELS + (y + 1) * (widthOf(image) + 2) * 4 + 4;
}

export function scratchRow(scratch: usize, output: usize, index: i32): usize {
  return scratch + index * (widthOf(output) * 2 + ROW_SLACK) * 4;
}

/** The address of `count` pixels from (x, y) on. If any lie outside the image, they are put together in `spare`. */
export function fetchRow(image: usize, x: i32, y: i32, count: i32, spare: usize): usize {
  const hasRow = <u32>y < <u32>heightOf(image);
  const from = max(x, 0);
  const to = min(x + count, widthOf(image));
  if (hasRow && to - from == count) return rowOf(image, y) + x * 4;
  memory.fill(spare, 0, count * 4);
  if (hasRow && from < to) memory.copy(spare + (from - x) * 4, rowOf(image, y) + from * 4, (to - from) * 4);
  return spare;
}

/**
 * Makes pixels of sums in 256ths. `whole` is the sum of unmasked 16-bit lanes, and `odd` that of their high bytes, whose
 * share is taken out of it here. That saves masking each term.
 */
export function packSums(whole: v128, odd: v128, rounding: v128, lowBytes: v128): v128 {
  const even = i16x8.sub(whole, i16x8.shl(odd, 8));
  return v128.or(i16x8.shr_u(i16x8.add(even, rounding), 8), v128.andnot(i16x8.add(odd, rounding), lowBytes));
}
