// The compositor's pixels: one band of each layer, and the way from there to a canvas. All stages share it.
import { BAND_ROWS } from '../../../assembly/raster/layout.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap } from '../../core/raster.js';

/** Keeps the same pixel of each layer in a different set of the processor's cache. */
const LAYER_GAP = 320;

let block: Address = 0;
let blockSize = 0;
let layerSize = 0;
let width = 0;
/** The normal layer and the additive one. */
const views: Uint8ClampedArray<ArrayBuffer>[] = [];
const images: ImageData[] = [];
/** The memory that those were made for. */
let viewed: Uint8Array | null = null;

/** The surface grows to fit the widest canvas that has used it. */
export function useSurface(columns: number): void {
  if (columns > width) {
    // An odd number of cache lines to a row keeps a sprite's rows from competing for the same cache sets.
    const wider = (Math.ceil(columns / 16) | 1) * 16;
    const size = wider * BAND_ROWS * 4 + LAYER_GAP;
    const total = 3 * size + Math.ceil(wider / 128) * BAND_ROWS * 4;
    const larger = raster.allocate(total);
    raster.release(block, blockSize);
    [block, blockSize, layerSize, width] = [larger, total, size, wider];
    viewed = null;
  }
  raster.useSurface(block, layerSize, width);
}

/** Puts some columns of the first rows of a layer, which is 0 or 1, with their top left at (x, y). */
export function putBand(
  context: CanvasRenderingContext2D,
  layer: number,
  left: number,
  right: number,
  rows: number,
  x: number,
  y: number,
): void {
  const pixels = layerPixels(layer);
  if (typeof ImageData === 'undefined') {
    // Node's canvases take only their own ImageData, which cannot share memory.
    const image = (images[layer] ??= context.createImageData(width, BAND_ROWS));
    image.data.set(pixels);
  }
  context.putImageData(
    (images[layer] ??= new ImageData(pixels, width)),
    x - left,
    y,
    left,
    0,
    right - left,
    rows,
  );
}

function layerPixels(layer: number): Uint8ClampedArray<ArrayBuffer> {
  if (viewed !== rasterHeap.u8) views.length = images.length = 0;
  viewed = rasterHeap.u8;
  return (views[layer] ??= new Uint8ClampedArray(
    rasterHeap.u8.buffer,
    block + layer * layerSize,
    width * BAND_ROWS * 4,
  ));
}
