// What a stage asks of the core. Each stage owns a buffer with the draw list that its canvas shows.
import * as layout from '../layout';
import { Affine } from '../math/affine';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { unchain } from '../memory/chain';
import { allocateZeroed, release } from '../memory/heap';
import { Node } from '../memory/node';
import { markDetached } from '../tree/detached';
import { publish, records } from './records';
import { probe, view } from './view';
import { Purpose, walk } from './walk';

/** Antialiasing and rounding can reach a little past an edge. */
const VIEW_MARGIN = 0.5;

const rootToView = changetype<Affine>(memory.data(offsetof<Affine>(), 16));

/** Keeps `root` from being parked, and returns the stage's buffer. */
export function openStage(root: Node): Buffer {
  const shown = changetype<Buffer>(allocateZeroed(BUFFER_SIZE));
  unchain(root);
  return shown;
}

export function closeStage(root: Node, shown: Buffer): void {
  shown.free();
  release(changetype<usize>(shown), BUFFER_SIZE);
  markDetached(root);
}

/**
 * Builds and publishes a frame's draw list, and says whether it differs from the last one.
 * The canvas is `width` by `height` device pixels; the scales and offsets take stage units to those.
 */
export function buildFrame(
  root: Node,
  shown: Buffer,
  width: f64,
  height: f64,
  scaleX: f64,
  scaleY: f64,
  offsetX: f64,
  offsetY: f64,
): bool {
  rootToView.set(f64x2(scaleX, 0), f64x2(0, -scaleY), f64x2(offsetX, height - offsetY));
  view.min = f64x2.splat(-VIEW_MARGIN);
  view.max = f64x2(width + VIEW_MARGIN, height + VIEW_MARGIN);
  store<i32>(layout.VISITED, 0);
  store<i32>(layout.SORTED, 0);
  store<i32>(layout.CULLED, 0);
  walk(root, rootToView, Purpose.Draw);
  store<i32>(layout.DRAWN, <i32>records.size / layout.RECORD_SIZE);

  shown.swap(records);
  publish(shown);
  return differ(shown, records);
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

function differ(one: Buffer, other: Buffer): bool {
  if (one.size != other.size) return true;
  for (let offset: usize = 0; offset < one.size; offset += 16) {
    if (v128.any_true(v128.xor(load<v128>(one.data + offset), load<v128>(other.data + offset)))) return true;
  }
  return false;
}
