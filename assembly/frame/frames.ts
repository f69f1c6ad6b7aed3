// What a stage asks of the core.
import * as layout from '../layout';
import { Affine } from '../math/affine';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { unchain } from '../memory/chain';
import { tally } from '../memory/counters';
import { allocateZeroed, release } from '../memory/heap';
import { Node } from '../memory/node';
import { settle } from '../space/settle';
import { markDetached } from '../tree/detached';
import { findPatches, isSameRecord } from './damage';
import { Purpose } from './purpose';
import { publish, records } from './records';
import { probe, view } from './view';
import { walk, walkInside } from './walk';

/** Antialiasing and rounding can reach a little past an edge. */
const VIEW_MARGIN = 0.5;

/** So often, room that a far larger frame once took goes back to the heap. */
const FRAMES_BETWEEN_TRIMS: u32 = 256;
let framesBuilt: u32 = 0;

const rootToView = changetype<Affine>(memory.data(offsetof<Affine>(), 16));

/** A buffer for each depth at which one subtree's list is painted inside another's. */
const subtreeLists = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));

/** A stage's own buffers, which other stages and queries leave alone while it is being painted. */
@unmanaged
class Canvas {
  /** The draw list that the canvas shows. */
  @inline
  get shown(): Buffer {
    return changetype<Buffer>(this);
  }

  @inline
  get patches(): Buffer {
    return changetype<Buffer>(changetype<usize>(this) + BUFFER_SIZE);
  }

  /** The boxes given to `damageBox` since the last frame. */
  @inline
  get damaged(): Buffer {
    return changetype<Buffer>(changetype<usize>(this) + 2 * BUFFER_SIZE);
  }
}

/** Keeps `root` from being parked. */
export function openStage(root: Node): Canvas {
  const canvas = changetype<Canvas>(allocateZeroed(3 * BUFFER_SIZE));
  unchain(root);
  return canvas;
}

export function closeStage(root: Node, canvas: Canvas): void {
  canvas.shown.free();
  canvas.patches.free();
  canvas.damaged.free();
  records.trim(0);
  release(changetype<usize>(canvas), 3 * BUFFER_SIZE);
  markDetached(root);
}

/** Has the next frame repaint a box of device pixels, for content that has changed while its record has not. */
export function damageBox(canvas: Canvas, left: i32, top: i32, right: i32, bottom: i32): void {
  store<v128>(canvas.damaged.push(16), i32x4(-left, -top, right, bottom));
}

/**
 * Builds and publishes a frame's draw list, and says how it differs from the last one.
 * The canvas is `width` by `height` device pixels; the scales and offsets take stage units to those.
 */
export function buildFrame(
  root: Node,
  canvas: Canvas,
  width: f64,
  height: f64,
  scaleX: f64,
  scaleY: f64,
  offsetX: f64,
  offsetY: f64,
  mayPatch: bool,
  handsOverRuns: bool,
): i32 {
  rootToView.set(f64x2(scaleX, 0), f64x2(0, -scaleY), f64x2(offsetX, height - offsetY));
  view.min = f64x2.splat(-VIEW_MARGIN);
  view.max = f64x2(width + VIEW_MARGIN, height + VIEW_MARGIN);
  store<i32>(layout.VISITED, 0);
  store<i32>(layout.SORTED, 0);
  store<i32>(layout.CULLED, 0);
  store<i32>(layout.DRAWN, 0);
  walk(root, rootToView, Purpose.Draw, handsOverRuns);
  tally(layout.DRAWN, <i32>records.size / layout.RECORD_SIZE);

  const shown = canvas.shown;
  const changed = canvas.damaged.size != 0 || differ(records, shown);
  const patched =
    changed &&
    mayPatch &&
    findPatches(canvas.patches, records, shown, canvas.damaged, <i32>width, <i32>height);
  canvas.damaged.size = 0;
  shown.swap(records);
  // Twice in a row, since the two lists take turns.
  if (++framesBuilt % FRAMES_BETWEEN_TRIMS < 2) records.trim(shown.size);
  publish(patched ? canvas.patches : shown);
  return patched ? layout.FRAME_PATCHED : changed ? layout.FRAME_WHOLE : layout.FRAME_UNCHANGED;
}

/**
 * Publishes the draw list of a node's picture, under a matrix from its space to pixels and within a box of those.
 * `rgb` stands for its displayed colour. The list lasts until the next call with the same `depth`.
 */
export function buildSubtree(
  node: Node,
  depth: usize,
  a: f64,
  b: f64,
  c: f64,
  d: f64,
  tx: f64,
  ty: f64,
  left: f64,
  top: f64,
  right: f64,
  bottom: f64,
  rgb: u32,
): void {
  while (subtreeLists.size <= depth * BUFFER_SIZE)
    memory.fill(subtreeLists.push(BUFFER_SIZE), 0, BUFFER_SIZE);
  // Settling renews the picture's stamp if a child is awake. It comes first, as the walk puts children to sleep.
  if (node.has(layout.CACHES)) settle(node);
  rootToView.set(f64x2(a, b), f64x2(c, d), f64x2(tx, ty));
  view.min = f64x2(left - VIEW_MARGIN, top - VIEW_MARGIN);
  view.max = f64x2(right + VIEW_MARGIN, bottom + VIEW_MARGIN);
  walkInside(node, rootToView, rgb);
  const list = changetype<Buffer>(subtreeLists.data + depth * BUFFER_SIZE);
  list.swap(records);
  publish(list);
}

/** Publishes the last frame's draw list, or its patches, again. */
export function republish(canvas: Canvas, patches: bool): void {
  publish(patches ? canvas.patches : canvas.shown);
}

/** Publishes every shown node, back to front. */
export function listDrawOrder(root: Node): void {
  rootToView.setIdentity();
  walk(root, rootToView, Purpose.List);
  publish(records);
}

/** Publishes what is under a point of the stage, back to front. */
export function listHits(root: Node, x: f64, y: f64): void {
  rootToView.setIdentity();
  store<v128>(probe, f64x2(x, y));
  view.min = f64x2(x - VIEW_MARGIN, y - VIEW_MARGIN);
  view.max = f64x2(x + VIEW_MARGIN, y + VIEW_MARGIN);
  walk(root, rootToView, Purpose.Pick);
  publish(records);
}

/** Publishes the shown nodes of a subtree that may touch a box in the space of its parent, and perhaps others. */
export function listNear(top: Node, left: f64, bottom: f64, right: f64, roof: f64): void {
  rootToView.setIdentity();
  view.min = f64x2(left, bottom);
  view.max = f64x2(right, roof);
  walk(top, rootToView, Purpose.Near);
  publish(records);
}

function differ(one: Buffer, other: Buffer): bool {
  if (one.size != other.size) return true;
  for (let offset: usize = 0; offset < one.size; offset += layout.RECORD_SIZE) {
    if (!isSameRecord(one.data + offset, other.data + offset)) return true;
  }
  return false;
}
