// Where a band is composited: rows of premultiplied RGBA, and a bit for each group of four pixels that is set until
// the group is opaque. The bits are stored in strips 32 groups wide, a word for each row.
import { BAND_ROWS, BOX_LEFT, BOX_RIGHT } from './layout';

export const STRIP_SIZE = BAND_ROWS * 4;

// These two are where pixel (0, 0) would lie, so that the loops can count as the canvas does.
export let pixels: usize = 0;
export let openGroups: usize = 0;
/** In bytes. */
export let rowSize: i32 = 0;
/** Add a quarter of a group's address to this, for a word that belongs to the group. */
export let notes: usize = 0;

let surface: usize = 0;

/**
 * The host owns the memory, and zeroes it once: BAND_ROWS rows of pixels, then a byte for each of those, then one
 * strip more than the width takes. `width` is a multiple of 4.
 */
export function useSurface(block: usize, width: i32): void {
  surface = block;
  rowSize = width * 4;
  notes = block + rowSize * BAND_ROWS - (block >> 2);
}

/** Empties the surface, and has it stand for some rows of the box. */
export function startBand(top: i32, bottom: i32): void {
  const left = load<i32>(BOX_LEFT);
  pixels = surface - top * rowSize - left * 4;
  openGroups = surface + rowSize * (BAND_ROWS + BAND_ROWS / 4) - (left >> 7) * STRIP_SIZE - top * 4;
  for (let y = 0; y < bottom - top; y++)
    memory.fill(surface + y * rowSize, 0, (load<i32>(BOX_RIGHT) - left) * 4);
  openAll(top, bottom);
}

export function openAll(top: i32, bottom: i32): void {
  for (let strip = load<i32>(BOX_LEFT) >> 7; strip << 7 < load<i32>(BOX_RIGHT); strip++)
    memory.fill(openGroups + strip * STRIP_SIZE + top * 4, 0xff, (bottom - top) * 4);
}
