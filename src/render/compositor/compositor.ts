// Composites a list of commands (assembly/raster/layout.ts) and draws the result as one image. All stages share it.
// To use it: startRaster, reserveCommands, imageOf for each picture, write the commands, composite.
import { ADDITIVE_LAYER, COMMAND_SIZE, LAYERS, NORMAL_LAYER } from '../../../assembly/raster/layout.js';
import { createCanvas } from '../../platform.js';
import type { Address } from '../../core/exports.js';
import type { Frame } from '../../draw/backend.js';
import { ADD, NORMAL } from '../../draw/blend.js';
import { WHITE } from '../../draw/placement.js';
import { stateFor, type Target } from '../canvas/target.js';
import { losses } from '../pixel-cache.js';
import { raster, rasterHeap } from '../../core/raster.js';
import { PixelLayer } from './layer.js';

let softEdges: boolean | undefined;
let commands: Address = 0;
let commandCapacity = 0;

// The surface grows to hold the largest canvas that has used it. The additive layer is made on first use.
let width = 0;
let height = 0;
let madeAfter = 0;
let openGroups: Address = 0;
let normal: PixelLayer | undefined;
let additive: PixelLayer | undefined;

/** Starts a new list, and returns the address of room for it. Ask for images afterwards. */
export function reserveCommands(count: number): Address {
  if (count > commandCapacity) {
    const capacity = Math.ceil(count * 1.5);
    const larger = raster.allocate(capacity * COMMAND_SIZE);
    raster.release(commands, commandCapacity * COMMAND_SIZE);
    commands = larger;
    commandCapacity = capacity;
  }
  return commands;
}

/**
 * Draws `count` commands from `list` on, counts them as batched, and leaves the context in device space.
 * Returns false, having done nothing, if drawImage is expected to be faster.
 */
export function composite(target: Target, frame: Frame, list: Address, count: number): boolean {
  if (raster.survey(list, count, frame.width, frame.height) <= 0) return false;
  const layers = rasterHeap.i32[LAYERS / 4]!;
  if (frame.width > width || frame.height > height || madeAfter !== losses) growSurface(frame);
  normal ??= new PixelLayer(width, height);
  if (layers & ADDITIVE_LAYER) additive ??= new PixelLayer(width, height);
  raster.useSurface(normal.address, additive?.address ?? 0, openGroups, width, height);
  raster.composite(list, count, frame.pixelArt, (softEdges ??= canvasSoftensEdges()));
  if (layers & NORMAL_LAYER) {
    target.use(stateFor(WHITE, NORMAL));
    normal.drawTo(target.context);
  }
  if (layers & ADDITIVE_LAYER) {
    target.use(stateFor(WHITE, ADD));
    additive!.drawTo(target.context);
  }
  frame.batched += count;
  return true;
}

/** Firefox antialiases the edges of an upright image that lies between pixels, and Chromium does not. */
function canvasSoftensEdges(): boolean {
  const [square, probe] = [4, 8].map((side) => createCanvas(side, side).getContext('2d')!);
  square!.fillRect(0, 0, 4, 4);
  probe!.drawImage(square!.canvas, 1.5, 1);
  const alpha = probe!.getImageData(1, 2, 1, 1).data[3]!;
  return alpha > 32 && alpha < 224;
}

function growSurface({ width: pixelWidth, height: pixelHeight }: Frame): void {
  madeAfter = losses;
  // An odd number of cache lines to a row keeps a sprite's rows from competing for the same cache sets.
  const newWidth = (Math.ceil(Math.max(width, pixelWidth) / 16) | 1) * 16;
  const newHeight = Math.max(height, pixelHeight);
  const larger = raster.allocate(openGroupsSize(newWidth, newHeight));
  raster.release(openGroups, openGroupsSize(width, height));
  normal?.release();
  additive?.release();
  normal = additive = undefined;
  openGroups = larger;
  width = newWidth;
  height = newHeight;
}

function openGroupsSize(columns: number, rows: number): number {
  return Math.ceil(columns / 128) * rows * 4;
}
