// Composites a list of commands, and hands the result to a canvas or keeps it as an image.
import * as layout from '../../../assembly/raster/layout.js';
import { BAND_ROWS, BLEND_BITS, COMMAND_SIZE } from '../../../assembly/raster/layout.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap } from '../../core/raster.js';
import { ERASE } from '../../draw/blend.js';
import { newBox } from '../../draw/boxes.js';
import { WHITE } from '../../draw/placement.js';
import * as quad from '../../draw/quad-list.js';
import type { Rect } from '../../geometry.js';
import * as cache from '../../paint/pixel-cache.js';
import { freeCanvas } from '../../paint/reading.js';
import { stateFor, type Target } from '../canvas/target.js';
import type { Commands } from './commands.js';
import { imageOfCanvas, imageSize, LONGEST_SIDE, newImage, solidWord } from './images.js';
import { release } from './memory.js';
import { loadCommands, putBand, useSurface } from './surface.js';

/**
 * A canvas holds on to an image until it has drawn it, and writing to that image sooner copies all of it. So uploads
 * take turns among this many carriers.
 */
export const CARRIERS = 4;

const LONG_LIST = 2500 * COMMAND_SIZE;

/** putImageData ignores what is on the canvas, so pixels that must blend with that go by way of this. */
class Carrier extends cache.Entry {
  readonly context: CanvasRenderingContext2D;

  constructor(width: number, height: number) {
    super();
    this.context = cache.createContext(width, height);
  }

  override release(): void {
    freeCanvas(this.context);
  }
}

const carriers = /* @__PURE__ */ new cache.Shelf();
const ground = /* @__PURE__ */ newBox();
let turn = 0;
/** The commands being composited, in the compositor's memory. */
let first: Address = 0;
let end: Address = 0;
/** The blend mode that `endOfMode` last found. */
let mode = 0;
// The box of device pixels that they touch.
let left = 0;
let top = 0;
let right = 0;
let bottom = 0;

/** For an area that holds nothing but `backdrop`, a packed colour. The result replaces its pixels. */
export function compositeOnto(
  target: Target,
  area: Rect,
  list: Commands,
  edges: number,
  backdrop: number,
): void {
  load(list);
  if (!survey(area)) return;
  if (backdrop) setGround(solidWord(), backdrop);
  putBands(target.context, target.x, target.y, edges, BLEND_BITS);
}

/**
 * Blends the result with what the canvas holds. Commands with one blend mode make one image, which is drawn in that
 * mode. Where modes change often, the canvas is read back instead. Returns false if that was tried and failed.
 */
export function compositeOver(target: Target, area: Rect, list: Commands, edges: number): boolean {
  load(list);
  const listEnd = end;
  if (!survey(area)) return true;
  let parts = 0;
  for (let at = first; at < listEnd && parts <= CARRIERS; at = endOfMode(at, listEnd)) parts++;
  const reads = parts > CARRIERS;
  if (reads && readGround(target)) {
    putBands(target.context, target.x, target.y, edges, BLEND_BITS);
    return true;
  }
  for (; first < listEnd; first = end) {
    end = endOfMode(first, listEnd);
    const blend = mode;
    if (!survey(area)) continue;
    const carrier = carrierFor(target);
    // What erases is put together as it would be painted.
    putBands(carrier, left, top, edges, blend === ERASE ? 0 : BLEND_BITS);
    target.use(stateFor(WHITE, blend));
    target.context.drawImage(
      carrier.canvas,
      0,
      0,
      right - left,
      bottom - top,
      left,
      top,
      right - left,
      bottom - top,
    );
  }
  return !reads;
}

/** A new image of all of an area. */
export function compositeImage(area: Rect, list: Commands, edges: number): Address {
  load(list);
  setBox(area);
  const { i32 } = rasterHeap;
  i32[layout.BOX_LEFT / 4] = left & ~3;
  i32[layout.BOX_RIGHT / 4] = (right + 3) & ~3;
  useSurface(right - left + 6);
  const image = newImage(right - left, bottom - top);
  for (let y = top, next; y < bottom; y = next) {
    next = compositeBand(y, edges, BLEND_BITS);
    raster.keepBand(image, left, top, y, next);
  }
  raster.finishImage(image, false, false);
  return image;
}

function load(list: Commands): void {
  first = loadCommands(list);
  end = first + COMMAND_SIZE + list.words * 4;
}

function setBox(area: Rect): void {
  left = area.x | 0;
  top = area.y | 0;
  right = (left + area.width) | 0;
  bottom = (top + area.height) | 0;
}

/** Finds the box that the commands touch. False if it is empty. */
function survey(area: Rect): boolean {
  setBox(area);
  useSurface(right - left + 6);
  raster.survey(first, end, left, top, right, bottom);
  const { i32 } = rasterHeap;
  left = Math.max(i32[layout.BOX_LEFT / 4]!, left);
  top = i32[layout.BOX_TOP / 4]!;
  right = Math.min(i32[layout.BOX_RIGHT / 4]!, right);
  bottom = i32[layout.BOX_BOTTOM / 4]!;
  return left < right && top < bottom;
}

/** Where the commands from `at` on stop having one blend mode. */
function endOfMode(at: Address, listEnd: Address): Address {
  const { i32, u8 } = rasterHeap;
  for (mode = -1; at < listEnd; at += COMMAND_SIZE) {
    if (!u8[at + layout.COMMAND_COLOR + 3]) continue;
    const blend = i32[(at + layout.COMMAND_IMAGE) >> 2]! & BLEND_BITS;
    if (mode < 0) mode = blend;
    else if (blend !== mode) break;
  }
  return at;
}

function readGround({ context, x, y }: Target): boolean {
  ground.width = right - left;
  ground.height = bottom - top;
  const image = right - left < LONGEST_SIDE && imageOfCanvas(context.canvas, left - x, top - y, ground);
  if (!image) return false;
  setGround(image, WHITE);
  release(image, imageSize(right - left, bottom - top));
  return true;
}

/** Stretches an image over the box, behind all else. */
function setGround(image: number, color: number): void {
  const { i32, f32 } = rasterHeap;
  const at = first >> 2;
  f32[at + quad.QUAD_A] = right - left;
  f32[at + quad.QUAD_B] = f32[at + quad.QUAD_C] = 0;
  f32[at + quad.QUAD_D] = bottom - top;
  f32[at + quad.QUAD_TX] = left;
  f32[at + quad.QUAD_TY] = top;
  i32[at + quad.QUAD_PICTURE] = image;
  i32[at + quad.QUAD_COLOR] = color;
}

/** @param x - With `y`, where the canvas's top left lies in device pixels. */
function putBands(
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
  edges: number,
  modes: number,
): void {
  for (let row = top, next; row < bottom; row = next) {
    next = compositeBand(row, edges, modes);
    raster.straightenBand(row, next);
    putBand(context, left & 3, right - left, next - row, left - x, row - y);
  }
}

/** Returns the row after the band. */
function compositeBand(row: number, edges: number, modes: number): number {
  // A shorter band stays in a nearer cache, but every band looks through all the commands.
  const rows = end - first > LONG_LIST ? BAND_ROWS : BAND_ROWS / 2;
  return raster.compositeBand(first, end, row, Math.min(row + rows, bottom), edges, modes);
}

function carrierFor({ context: { canvas } }: Target): CanvasRenderingContext2D {
  const width = sideFor(right - left, canvas.width);
  const height = sideFor(bottom - top, canvas.height);
  turn = (turn + 1) % CARRIERS;
  const key = (width * 32768 + height) * CARRIERS + turn;
  const kept = cache.find<Carrier>(carriers, key);
  if (kept) return kept.context;
  // Nothing can be drawn without it, so it may go over the budget.
  cache.makeRoom(width * height * 4);
  return cache.keep(carriers, key, new Carrier(width, height), width * height * 4).context;
}

/** There are few sizes, so that a crowd that moves keeps finding a carrier. */
function sideFor(needed: number, most: number): number {
  return Math.max(Math.min(2 << (31 - Math.clz32((needed - 1) | 63)), most), needed);
}
