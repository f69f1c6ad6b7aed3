// Composites a list of commands, and hands the result to a canvas.
import {
  ADDITIVE_LAYER,
  BAND_ROWS,
  BOX_BOTTOM,
  BOX_LEFT,
  BOX_RIGHT,
  BOX_TOP,
  COMMAND_COLOR,
  COMMAND_SIZE,
  LAYERS,
  NORMAL_LAYER,
} from '../../../assembly/raster/layout.js';
import type { Address } from '../../core/exports.js';
import { raster, rasterHeap } from '../../core/raster.js';
import { ADD } from '../../draw/blend.js';
import { WHITE } from '../../draw/placement.js';
import * as quad from '../../draw/quad-list.js';
import type { Rect } from '../../geometry.js';
import { stateFor, type Target } from '../canvas/target.js';
import * as cache from '../../paint/pixel-cache.js';
import type { Commands } from './commands.js';
import { solidWord } from './images.js';
import { putBand, useSurface } from './surface.js';

/**
 * A canvas holds on to an image until it has drawn it, and writing to that image sooner copies all of it. So uploads
 * take turns among this many carriers.
 */
export const CARRIERS = 4;

/** putImageData ignores clips and blending, so pixels that need those go by way of this. */
class Carrier extends cache.Entry {
  readonly context: CanvasRenderingContext2D;

  constructor(width: number, height: number) {
    super();
    this.context = cache.createContext(width, height);
  }
}

const carriers = /* @__PURE__ */ new cache.Shelf();
let turn = 0;
/** The commands in the compositor's memory. The first is for a backdrop. */
let list: Address = 0;
let listSize = 0;
let listCount = 0;
// The box that the commands touch, in the target's own pixels.
let left = 0;
let top = 0;
let right = 0;
let bottom = 0;

/** For an area that holds nothing but `backdrop`, a packed colour, and has no clip. The result replaces its pixels. */
export function compositeOnto(
  target: Target,
  area: Rect,
  commands: Commands,
  edges: number,
  backdrop: number,
): void {
  if (!load(target, area, commands)) return;
  if (backdrop) addBackdrop(backdrop);
  for (let y = top, rows; y < bottom; y += rows) {
    rows = compositeBand(y, edges, true);
    putBand(target.context, 0, left, right, rows, left, y);
  }
}

/** Draws the result as an image: what adds with ADD, and the rest with `blend`. */
export function compositeOver(
  target: Target,
  area: Rect,
  commands: Commands,
  edges: number,
  blend: number,
): void {
  if (!load(target, area, commands)) return;
  const layers = rasterHeap.i32[LAYERS / 4]!;
  const normal = layers & NORMAL_LAYER ? carrierFor(target) : null;
  const additive = layers & ADDITIVE_LAYER ? carrierFor(target) : null;
  for (let y = top, rows; y < bottom; y += rows) {
    rows = compositeBand(y, edges, false);
    if (normal) putBand(normal, 0, left, right, rows, 0, y - top);
    if (additive) putBand(additive, 1, left, right, rows, 0, y - top);
  }
  if (normal) drawCarrier(target, normal, blend);
  if (additive) drawCarrier(target, additive, ADD);
}

/** Copies the commands in, and finds their box. False if it is empty. */
function load({ x, y }: Target, area: Rect, { i32, f32, words }: Commands): boolean {
  listCount = words / quad.QUAD_WORDS + 1;
  if (listCount * COMMAND_SIZE > listSize) {
    const larger = raster.allocate(listCount * COMMAND_SIZE * 2);
    raster.release(list, listSize);
    list = larger;
    listSize = listCount * COMMAND_SIZE * 2;
  }
  left = (area.x - x) | 0;
  top = (area.y - y) | 0;
  right = (left + area.width) | 0;
  bottom = (top + area.height) | 0;
  useSurface(right);
  for (let at = 0; (x || y) && at < words; at += quad.QUAD_WORDS) {
    f32[at + quad.QUAD_TX]! -= x;
    f32[at + quad.QUAD_TY]! -= y;
  }

  const to = rasterHeap.i32;
  const first = (list + COMMAND_SIZE) >> 2;
  // A view to copy from would be garbage, which matters where there are many patches.
  if (words > 4096) to.set(i32.subarray(0, words), first);
  else for (let word = 0; word < words; word++) to[first + word] = i32[word]!;
  to[(list + COMMAND_COLOR) >> 2] = 0;
  raster.survey(list, listCount, left, top, right, bottom);
  left = Math.max(to[BOX_LEFT / 4]!, left);
  top = to[BOX_TOP / 4]!;
  right = Math.min(to[BOX_RIGHT / 4]!, right);
  bottom = to[BOX_BOTTOM / 4]!;
  return left < right && top < bottom;
}

function addBackdrop(color: number): void {
  const image = solidWord();
  const { i32, f32 } = rasterHeap;
  const at = list >> 2;
  f32[at + quad.QUAD_A] = right - left;
  f32[at + quad.QUAD_B] = f32[at + quad.QUAD_C] = 0;
  f32[at + quad.QUAD_D] = bottom - top;
  f32[at + quad.QUAD_TX] = left;
  f32[at + quad.QUAD_TY] = top;
  i32[at + quad.QUAD_PICTURE] = image;
  i32[at + quad.QUAD_COLOR] = color;
  i32[LAYERS / 4]! |= NORMAL_LAYER;
}

/** Returns how many rows the band has. Bands lie on one grid, so that a patch rounds exactly as a whole frame does. */
function compositeBand(y: number, edges: number, merged: boolean): number {
  const end = Math.min(y - (y % BAND_ROWS) + BAND_ROWS, bottom);
  raster.compositeBand(list, listCount, y, end, edges);
  raster.finishBand(y, end, merged);
  return end - y;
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

function drawCarrier(target: Target, { canvas }: CanvasRenderingContext2D, blend: number): void {
  const width = right - left;
  const height = bottom - top;
  target.use(stateFor(WHITE, blend));
  target.context.drawImage(canvas, 0, 0, width, height, left + target.x, top + target.y, width, height);
}
