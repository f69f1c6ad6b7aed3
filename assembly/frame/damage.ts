// Partial redraw. Two draw lists are matched up in order. Wherever only matched records paint, the pixels are the
// same, so the damage is the boxes of all the others. Each damaged rectangle then gets a draw list of its own.
import * as layout from '../layout';
import { entries } from '../math/sort';
import { Buffer } from '../memory/buffer';
import { areaOf, boxOf, overlap, PUSH_OR_POP } from './pixel-box';

const RECORD: usize = layout.RECORD_SIZE;
/** How many records ahead to look for a node, when the lists fall out of step. */
const LOOKAHEAD: usize = 32;
const MOST_RECTANGLES = 384;
const MOST_ROUNDS = 6;

const rectangles = memory.data(MOST_RECTANGLES * 16, 16);
let count = 0;
let canvas = i32x4.splat(0);

/**
 * Fills `patches` as layout.ts describes. Returns false if repainting everything would be as quick.
 * `known` holds boxes of pixels that are out of date whatever the lists say.
 */
export function findPatches(
  patches: Buffer,
  now: Buffer,
  before: Buffer,
  known: Buffer,
  width: i32,
  height: i32,
): bool {
  canvas = i32x4(0, 0, width, height);
  count = 0;
  for (let box = known.data; box < known.end; box += 16) if (!addBox(load<v128>(box))) return false;
  if (!collectDamage(now, before)) return false;
  mergeOverlaps();
  if (!isSmall()) return false;
  measureRecords(now);
  for (let round = 0; growRectangles(now); round++) {
    mergeOverlaps();
    if (round == MOST_ROUNDS || !isSmall()) return false;
  }
  return writePatches(patches, now);
}

export function isSameRecord(one: usize, other: usize): bool {
  const first = v128.xor(load<v128>(one), load<v128>(other));
  const second = v128.xor(load<v128>(one, 16), load<v128>(other, 16));
  return !v128.any_true(
    v128.or(v128.or(first, second), v128.xor(load<v128>(one, 32), load<v128>(other, 32))),
  );
}

/** The box of a push or pop record only sums up the records inside, which are compared one by one. */
function paintTheSame(one: usize, other: usize): bool {
  if (inline.always(isSameRecord(one, other))) return true;
  if (!(load<i32>(one, layout.RECORD_STATE) & PUSH_OR_POP)) return false;
  const ends = v128.or(
    v128.xor(load<v128>(one), load<v128>(other)),
    v128.xor(load<v128>(one, layout.RECORD_STATE), load<v128>(other, layout.RECORD_STATE)),
  );
  return !v128.any_true(ends) && load<i64>(one, layout.RECORD_TX) == load<i64>(other, layout.RECORD_TX);
}

function collectDamage(now: Buffer, before: Buffer): bool {
  let fresh = now.data;
  let old = before.data;
  let freshEnd = now.end;
  let oldEnd = before.end;
  // Matching the ends first copes with one insertion or removal of any size.
  while (fresh < freshEnd && old < oldEnd && paintTheSame(freshEnd - RECORD, oldEnd - RECORD)) {
    freshEnd -= RECORD;
    oldEnd -= RECORD;
  }

  while (fresh < freshEnd || old < oldEnd) {
    let takeFresh = fresh < freshEnd;
    let takeOld = old < oldEnd;
    if (takeFresh && takeOld) {
      if (paintTheSame(fresh, old)) {
        fresh += RECORD;
        old += RECORD;
        continue;
      }
      const inserted = distanceTo(old, fresh, freshEnd);
      const removed = distanceTo(fresh, old, oldEnd);
      takeFresh = inserted <= removed;
      takeOld = removed <= inserted;
    }
    if ((takeFresh && !addDamage(fresh)) || (takeOld && !addDamage(old))) return false;
    if (takeFresh) fresh += RECORD;
    if (takeOld) old += RECORD;
  }
  return true;
}

/** How many records past `from` the node of `wanted` is, or LOOKAHEAD if it is not near. */
function distanceTo(wanted: usize, from: usize, end: usize): usize {
  const id = load<i32>(wanted, layout.RECORD_ID);
  for (let distance: usize = 0; distance < LOOKAHEAD && from < end; distance++, from += RECORD) {
    if (load<i32>(from, layout.RECORD_ID) == id) return distance;
  }
  return LOOKAHEAD;
}

/** Adds a record's box to what must be repainted. False if that is too much to be worth patching. */
function addDamage(record: usize): bool {
  return addBox(boxOf(record));
}

function addBox(box: v128): bool {
  if (count == MOST_RECTANGLES) return false;
  if (overlap(box, canvas)) store<v128>(rectangles + count++ * 16, i32x4.min_s(box, canvas));
  return true;
}

/** Leaves no two rectangles overlapping, so that nothing is blended twice. */
function mergeOverlaps(): void {
  let merged = 0;
  for (let next = 0; next < count; next++) {
    let box = rectangleAt(next);
    for (let i = 0; i < merged; i++) {
      if (!overlap(box, rectangleAt(i))) continue;
      box = i32x4.max_s(box, rectangleAt(i));
      store<v128>(rectangles + i * 16, rectangleAt(--merged));
      i = -1;
    }
    store<v128>(rectangles + merged++ * 16, box);
  }
  count = merged;
}

function isSmall(): bool {
  let area: f64 = 0;
  for (let i = 0; i < count; i++) area += areaOf(rectangleAt(i));
  return area * 2 < areaOf(canvas);
}

/** Borrows the sort table for each record's box. */
function measureRecords(list: Buffer): void {
  entries.size = 0;
  for (let record = list.data; record < list.end; record += RECORD) {
    const box = i32x4.min_s(boxOf(record), canvas);
    store<v128>(entries.push(16), box);
  }
}

/** Grows the damage so that it cuts no turned record, and splits no PAINTED_ONCE one. Says whether any grew. */
function growRectangles(list: Buffer): bool {
  let grew = false;
  for (let box = entries.data, record = list.data; box < entries.end; box += 16, record += RECORD) {
    const state = load<i32>(record, layout.RECORD_STATE);
    if (!(state & (layout.TURNED | layout.PAINTED_ONCE)) || state & PUSH_OR_POP) continue;
    if (state & layout.TURNED ? takeIn(load<v128>(box)) : joinAcross(load<v128>(box))) grew = true;
  }
  return grew;
}

/**
 * Grows each rectangle that touches a box to hold all of it, as a canvas antialiases a cut slanted edge differently.
 */
function takeIn(box: v128): bool {
  let grew = false;
  for (let i = 0; i < count; i++) {
    const rectangle = rectangleAt(i);
    if (!overlap(box, rectangle) || !v128.any_true(i32x4.gt_s(box, rectangle))) continue;
    store<v128>(rectangles + i * 16, i32x4.max_s(box, rectangle));
    grew = true;
  }
  return grew;
}

/** Makes one rectangle of all those that touch a box. */
function joinAcross(box: v128): bool {
  const before = count;
  let first = -1;
  for (let i = 0; i < count; i++) {
    if (!overlap(box, rectangleAt(i))) continue;
    if (first < 0) {
      first = i;
    } else {
      store<v128>(rectangles + first * 16, i32x4.max_s(rectangleAt(first), rectangleAt(i)));
      store<v128>(rectangles + i-- * 16, rectangleAt(--count));
    }
  }
  return count < before;
}

function writePatches(patches: Buffer, list: Buffer): bool {
  patches.size = 0;
  const budget = list.size - list.size / 4 + 64 * RECORD;
  for (let i = 0; i < count && patches.size <= budget; i++) {
    const rectangle = rectangleAt(i);
    const header = patches.size;
    store<v128>(patches.push(layout.PATCH_HEADER_SIZE), i32x4.abs(rectangle));
    const first = patches.size;
    const end = entries.end;
    for (let box = entries.data, record = list.data; box < end; box += 16, record += RECORD) {
      if (overlap(load<v128>(box), rectangle) && !copyRecord(patches, first, record)) return false;
    }
    store<usize>(patches.data + header, patches.size - first, layout.PATCH_SIZE);
  }
  return patches.size <= budget;
}

/**
 * Copies a record to a patch, leaving out a group that turns out to be empty. False if the frame cannot be patched: a
 * slanted clip must not be cut, and the box of its outline is not known.
 */
function copyRecord(patches: Buffer, first: usize, record: usize): bool {
  const state = load<i32>(record, layout.RECORD_STATE);
  if (state & layout.OP_POP_CLIP) {
    if (patches.size > first && load<i32>(patches.end - RECORD, layout.RECORD_STATE) & layout.OP_PUSH_CLIP) {
      patches.size -= RECORD;
      return true;
    }
    if (state & layout.TURNED) return false;
  }
  memory.copy(patches.push(RECORD), record, RECORD);
  return true;
}

function rectangleAt(index: i32): v128 {
  return load<v128>(rectangles + index * 16);
}
