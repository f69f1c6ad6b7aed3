// Turns a stretch of the core's sprite records into commands for the compositor.
import * as layout from '../../../assembly/layout.js';
import * as command from '../../../assembly/raster/layout.js';
import type { Picture } from '../../draw/picture.js';
import { heap } from '../../core/instance.js';
import { paints } from '../../core/tables.js';
import type { Rect } from '../../geometry.js';
import type { PaintTarget } from '../../scene/paint.js';
import { composite, reserveCommands } from './compositor.js';
import { imageOf } from './images.js';
import { rasterHeap } from '../../core/raster.js';

const RECORD_WORDS = layout.RECORD_SIZE / 4;
const COMMAND_WORDS = command.COMMAND_SIZE / 4;
/** Fewer sprites than this never pay for an upload, so their pictures are not even read. */
const FEWEST_SPRITES = 16;
/** Set in every blend mode but normal and add. */
const OTHER_BLENDS = 6 << layout.STATE_BLEND_SHIFT;

/** Paints the records from `record` up to `end`, which are word indexes, in order. */
export function paintBatch(target: PaintTarget, record: number, end: number): void {
  const total = (end - record) / RECORD_WORDS;
  /** Records from here on are still to be painted. */
  let pending = record;
  if (total >= FEWEST_SPRITES) {
    const list = reserveCommands(total);
    while (record < end) {
      const count = writeCommands(list >> 2, record, end);
      if (count >= FEWEST_SPRITES) {
        paintUnbatched(target, pending, record);
        pending = composite(target, list, count) ? record + count * RECORD_WORDS : record;
      }
      record += (count + 1) * RECORD_WORDS;
    }
  }
  paintUnbatched(target, pending, end);
}

function paintUnbatched(target: PaintTarget, record: number, end: number): void {
  if (record === end) return;
  target.unbatched += (end - record) / RECORD_WORDS;
  target.paintSprites(record, end);
}

/** Stops at the first record that the compositor cannot take. Returns how many it wrote. */
function writeCommands(first: number, record: number, end: number): number {
  const records = heap.i32;
  let at = first;
  while (record < end) {
    const stamp = records[record + layout.RECORD_STAMP / 4]!;
    const picture = paints[records[record + layout.RECORD_ID / 4]!] as Picture | undefined;
    // A painter earlier in the frame may have changed or destroyed the node.
    if (picture?.stamp !== stamp || records[record + layout.RECORD_STATE / 4]! & OTHER_BLENDS) break;
    const image = imageOf(picture);
    if (!image) break;
    const { i32 } = rasterHeap;
    const { trim } = picture;
    do {
      const state = records[record + layout.RECORD_STATE / 4]!;
      if (state & OTHER_BLENDS) break;
      i32[at + command.COMMAND_A / 4] = records[record + layout.RECORD_A / 4]!;
      i32[at + command.COMMAND_B / 4] = records[record + layout.RECORD_B / 4]!;
      i32[at + command.COMMAND_C / 4] = records[record + layout.RECORD_C / 4]!;
      i32[at + command.COMMAND_D / 4] = records[record + layout.RECORD_D / 4]!;
      i32[at + command.COMMAND_TX / 4] = records[record + layout.RECORD_TX / 4]!;
      i32[at + command.COMMAND_TY / 4] = records[record + layout.RECORD_TY / 4]!;
      i32[at + command.COMMAND_IMAGE / 4] = image | ((state >> layout.STATE_BLEND_SHIFT) & command.ADDITIVE);
      i32[at + command.COMMAND_COLOR / 4] = records[record + layout.RECORD_COLOR / 4]!;
      if (trim) applyTrim(at, trim);
      at += COMMAND_WORDS;
      record += RECORD_WORDS;
    } while (record < end && records[record + layout.RECORD_STAMP / 4] === stamp);
  }
  return (at - first) / COMMAND_WORDS;
}

/** Narrows a command's matrix from the content box to the part that has pixels. */
function applyTrim(at: number, { x, y, width, height }: Rect): void {
  const { f32 } = rasterHeap;
  for (let axis = at; axis < at + 2; axis++) {
    const across = f32[axis + command.COMMAND_A / 4]!;
    const down = f32[axis + command.COMMAND_C / 4]!;
    f32[axis + command.COMMAND_TX / 4]! += across * x + down * y;
    f32[axis + command.COMMAND_A / 4] = across * width;
    f32[axis + command.COMMAND_C / 4] = down * height;
  }
}
