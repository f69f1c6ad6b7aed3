// The compositor's working memory, which all stages share: a list of commands, and one band of pixels.
import { BAND_ROWS, COMMAND_COLOR, COMMAND_SIZE } from '../../../assembly/raster/layout.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap } from '../../core/raster.js';
import type { Commands } from './commands.js';
import { allocate, forgetters, release } from './memory.js';

class Block {
  address: Address = 0;
  private size = 0;

  /** Says whether it has been replaced, by one that is zeroed. */
  fit(bytes: number, spare: number): boolean {
    if (bytes <= this.size) return false;
    if (!this.size) forgetters.push(this.forget);
    const larger = allocate(bytes + spare);
    release(this.address, this.size);
    rasterHeap.u8.fill(0, (this.address = larger), larger + (this.size = bytes + spare));
    return true;
  }

  private readonly forget = (): void => {
    this.address = this.size = 0;
    pixels = image = undefined;
  };
}

const list = /* @__PURE__ */ new Block();
const band = /* @__PURE__ */ new Block();
let width = 0;
let pixels: Uint8ClampedArray<ArrayBuffer> | undefined;
let image: ImageData | undefined;

/** Copies commands in, after one that draws nothing and is kept for what lies behind them. Returns where that is. */
export function loadCommands({ i32, words }: Commands): Address {
  list.fit(words * 4 + COMMAND_SIZE, words * 4);
  const to = rasterHeap.i32;
  const first = (list.address + COMMAND_SIZE) >> 2;
  // A view to copy from would be garbage, which matters where there are many patches.
  if (words > 4096) to.set(i32.subarray(0, words), first);
  else for (let word = 0; word < words; word++) to[first + word] = i32[word]!;
  to[(list.address + COMMAND_COLOR) >> 2] = 0;
  return list.address;
}

/** The band grows to fit the widest box that has used it. */
export function useSurface(columns: number): void {
  // An odd number of cache lines to a row keeps a sprite's rows from competing for the same cache sets.
  const wide = (Math.ceil(columns / 16) | 1) * 16;
  if (!band.fit((wide * 5 + ((wide >> 7) + 2) * 4) * BAND_ROWS, 0)) return;
  raster.useSurface(band.address, (width = wide));
  pixels = undefined;
}

/** Puts part of the band's first rows on a canvas. The band's own column `first` goes to (x, y). */
export function putBand(
  context: CanvasRenderingContext2D,
  first: number,
  columns: number,
  rows: number,
  x: number,
  y: number,
): void {
  const { buffer } = rasterHeap.u8;
  // Growing the memory empties its views.
  if (!pixels?.length) {
    pixels = new Uint8ClampedArray(buffer, band.address, width * BAND_ROWS * 4);
    image = undefined;
  }
  if (typeof ImageData === 'undefined') {
    // Node's canvases take only their own ImageData, which cannot share memory.
    (image ??= context.createImageData(width, BAND_ROWS)).data.set(pixels);
  }
  context.putImageData((image ??= new ImageData(pixels, width)), x - first, y, first, 0, columns, rows);
}
