// Where a band is composited: layers of premultiplied RGBA, and a bit for each group of four pixels that is set until
// the group is opaque. The bits are stored in strips 32 groups wide, a word for each row.
import { ADDITIVE_LAYER, BAND_ROWS, BOX_LEFT, BOX_RIGHT, LAYERS, NORMAL_LAYER } from './layout';

export const STRIP_SIZE = BAND_ROWS * 4;

// These are where row 0 would lie, so that the loops can count rows as the canvas does.
export let normalLayer: usize = 0;
export let additiveLayer: usize = 0;
export let shortfallLayer: usize = 0;
export let openGroups: usize = 0;
/** In bytes. */
export let rowSize: i32 = 0;

let surface: usize = 0;
let layerSize: i32 = 0;

/**
 * The host owns the memory: the normal, additive and shortfall layers, each `size` bytes after the last, and then the
 * strips. `width` is a multiple of 4.
 */
export function useSurface(block: usize, size: i32, width: i32): void {
  surface = block;
  layerSize = size;
  rowSize = width * 4;
}

/** Empties the surface, and has it stand for some rows of the surveyed box. */
export function startBand(top: i32, bottom: i32): void {
  normalLayer = surface - top * rowSize;
  additiveLayer = normalLayer + layerSize;
  shortfallLayer = additiveLayer + layerSize;
  openGroups = surface + 3 * layerSize - top * 4;
  const left = load<i32>(BOX_LEFT);
  const right = load<i32>(BOX_RIGHT);
  const layers = load<i32>(LAYERS);
  const size = (right - left) * 4;
  for (let y = top; y < bottom; y++) {
    const start = y * rowSize + left * 4;
    memory.fill(normalLayer + start, 0, size);
    if (layers & ADDITIVE_LAYER) memory.fill(additiveLayer + start, 0, size);
    if (layers == (NORMAL_LAYER | ADDITIVE_LAYER)) memory.fill(shortfallLayer + start, 0, size);
  }
  for (let strip = left >> 7; strip << 7 < right; strip++)
    memory.fill(openGroups + strip * STRIP_SIZE + top * 4, 0xff, (bottom - top) * 4);
}
