// The in-order walk, on an explicit stack. Drawing and every query about order share it, so they cannot disagree.
import * as layout from '../layout';
import { Affine } from '../math/affine';
import { entries, ENTRY_SIZE } from '../math/sort';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { tally } from '../memory/counters';
import { Node, nodeAt, PREFETCH_SPAN, prefetchNodes } from '../memory/node';
import { layOutChildren } from '../space/normalized';
import { boundsOf } from '../space/quadtree';
import { fileStillChildren, trySleep } from '../space/sleep';
import { compose } from '../space/transform';
import { inherit, passedDown, WHITE } from '../tree/color';
import { listOf, WIDE } from '../tree/list';
import { payOwedSort, sortChildren } from '../tree/order';
import { closeGroup, cutRun, discardGroup, finishRanking, openGroup, startRanking } from './global-z';
import { isPlainSprite, writePlainSprites } from './plain-sprites';
import { isInView, records, writeDrawRecord, writeOpRecord, writeQueryRecord } from './records';
import { isMostlyAsleep, mayBeInView, probe, selectChildren } from './view';

export const enum Purpose {
  /** Draw records for what is in view. Sorts, and puts the rest to sleep. */
  Draw,
  /** Every shown node. Sorts. */
  List,
  /** The nodes whose content box holds the probe, and the clips around them. Changes nothing. */
  Pick,
}

/** A node that the walk is inside. It starts with that node's world matrix. */
@unmanaged
class Level extends Affine {
  address: usize;
  /** The children still to visit: addresses in the node's list or, if `selected`, offsets into `selections`. */
  cursor: usize;
  end: usize;
  selectionStart: usize;
  recordsBefore: usize;
  groupMark: usize;
  color: u32;
  selected: bool;
  /** The index has already dropped the sleeping children that are out of view. */
  culled: bool;
  submitted: bool;

  @inline
  get node(): Node {
    return changetype<Node>(this.address);
  }
}

const LEVEL_SIZE: usize = 80;
const NEEDS_PREPARING = layout.NEEDS_LAYOUT | layout.DISORDERED | layout.Y_SORT | layout.SORTING_GROUP;

const levels = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** A stack of the children of levels that cannot be read straight from their list. */
const selections = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** The world matrix of the node being visited. */
const world = changetype<Affine>(memory.data(offsetof<Affine>(), 16));

/** Fills `records`, back to front. */
export function walk(root: Node, rootToView: Affine, purpose: Purpose): void {
  levels.size = selections.size = 0;
  startRanking();
  if (root.has(layout.HIDDEN)) return;
  compose(world, rootToView, root, root.flags);
  enter(root, root.flags, root.color, purpose);
  visitDescendants(purpose);
  finishRanking();
}

/** The hot loop. One function holds it all, so that the common path makes no call. */
function visitDescendants(purpose: Purpose): void {
  let visited = 1;
  while (levels.size) {
    const level = changetype<Level>(levels.end - LEVEL_SIZE);
    const base = level.selected ? selections.data : 0;
    const end = base + level.end;
    const inherited = passedDown(level.node, level.color);
    let cursor = base + level.cursor;
    let entered = false;
    const takesShortCut =
      end - cursor > 8 && purpose == Purpose.Draw && inherited == WHITE && level.isUpright;

    while (cursor < end && !entered) {
      if (!(cursor & (PREFETCH_SPAN - 1)) && cursor + PREFETCH_SPAN <= end) prefetchNodes(cursor);
      const child = nodeAt(cursor);
      if (takesShortCut && child.exists && inline.always(isPlainSprite(child))) {
        const start = cursor;
        const sizeBefore = records.size;
        cursor = writePlainSprites(start, end, level, level.submitted ? i32.MAX_VALUE : -1);
        visited += <i32>((records.size - sizeBefore) / layout.RECORD_SIZE);
        if (cursor != start) continue;
      }
      cursor += 4;
      if (!child.exists) continue;
      if (!level.submitted && child.localZ >= 0) submitOwner(level, purpose);
      visited++;

      const flags = child.flags;
      if (flags & (layout.HIDDEN | layout.ASLEEP) && isSkipped(level, child, purpose)) continue;
      inline.always(compose(world, level, child, flags));
      const color = inherit(child, inherited);
      if (child.children | (flags & layout.SORTING_GROUP)) {
        level.cursor = cursor - base;
        entered = true;
        if (!inline.always(enter(child, flags, color, purpose))) continue;
      }
      const shown = inline.always(submit(child, flags, world, color, purpose));
      if (!entered) inline.always(finishVisit(child, flags, shown, purpose));
    }
    if (!entered) inline.always(leave(level, purpose));
  }
  tally(layout.VISITED, visited);
}

function isSkipped(level: Level, child: Node, purpose: Purpose): bool {
  if (child.has(layout.HIDDEN)) {
    finishVisit(child, child.flags, false, purpose);
    return true;
  }
  if (purpose == Purpose.List || level.culled || mayBeInView(level, boundsOf(child))) return false;
  tally(layout.CULLED, 1);
  return true;
}

/** Pushes a level for a node whose matrix is in `world`. Returns true if the caller must now submit the node. */
function enter(node: Node, flags: i32, color: u32, purpose: Purpose): bool {
  const level = changetype<Level>(levels.push(LEVEL_SIZE));
  level.set(world.xAxis, world.yAxis, world.origin);
  level.address = node.address;
  level.color = color;
  level.selectionStart = selections.size;
  level.recordsBefore = records.size;
  level.selected = level.culled = level.submitted = false;

  const list = listOf(node);
  if (flags & NEEDS_PREPARING || levels.size == LEVEL_SIZE || list.count > WIDE || list.owedLength) {
    prepare(level, node, purpose);
    return false;
  }
  level.cursor = list.items;
  level.end = list.items + list.length * 4;
  return (level.submitted = list.at(0).exists && list.at(0).localZ >= 0);
}

/** Does whatever a level needs beyond reading a short, sorted list. */
function prepare(level: Level, node: Node, purpose: Purpose): void {
  level.cursor = level.end = 0;
  if (node.has(layout.SORTING_GROUP)) level.groupMark = openGroup();
  if (node.has(layout.CLIPS)) submitClip(level, layout.OP_PUSH_CLIP, -Infinity, purpose);
  if (!node.children) return;

  const list = listOf(node);
  level.culled = purpose != Purpose.List && isMostlyAsleep(list);
  if (purpose != Purpose.Pick) {
    if (node.has(layout.NEEDS_LAYOUT)) layOutChildren(node);
    sortChildren(node);
    if (!level.culled) payOwedSort(list);
  }

  level.selected = level.culled || node.has(layout.Y_SORT | layout.DISORDERED) || list.owedLength != 0;
  if (!level.selected) {
    level.cursor = list.items;
    level.end = list.items + list.length * 4;
    return;
  }
  selectChildren(node, level, level.culled);
  level.cursor = selections.size;
  let target = selections.push((entries.size / ENTRY_SIZE) * 4);
  const end = entries.end;
  for (let entry = entries.data; entry < end; entry += ENTRY_SIZE, target += 4) {
    store<usize>(target, load<usize>(entry));
  }
  level.end = selections.size;
}

function leave(level: Level, purpose: Purpose): void {
  const node = level.node;
  if (!level.submitted) submitOwner(level, purpose);
  const flags = node.flags;
  if (flags & layout.SORTING_GROUP) leaveGroup(level, purpose);
  if (purpose == Purpose.Draw && node.children && isMostlyAsleep(listOf(node)))
    fileStillChildren(listOf(node));
  selections.size = level.selectionStart;
  levels.size -= LEVEL_SIZE;
  const staysAwake = records.size > level.recordsBefore || !levels.size;
  inline.always(finishVisit(node, flags, staysAwake, purpose));
}

function leaveGroup(level: Level, purpose: Purpose): void {
  if (level.node.has(layout.CLIPS) && purpose != Purpose.List) {
    const clipSize = purpose == Purpose.Draw ? layout.RECORD_SIZE : layout.QUERY_RECORD_SIZE;
    if (records.size == level.recordsBefore + clipSize) discardGroup(level.groupMark, level.recordsBefore);
    else submitClip(level, layout.OP_POP_CLIP, Infinity, purpose);
  }
  closeGroup(level.groupMark, level.node.globalZ);
}

/** The infinite z keeps a clip's two records at the ends of its group. */
function submitClip(level: Level, op: i32, z: f64, purpose: Purpose): void {
  if (purpose == Purpose.List) return;
  cutRun(0);
  if (purpose == Purpose.Draw) writeOpRecord(level.node, level, op, WHITE);
  else writeQueryRecord(level.node, op, level.unmapPoint(load<v128>(probe)));
  cutRun(z);
}

function isHit(node: Node, matrix: Affine): bool {
  const point = matrix.unmapPoint(load<v128>(probe));
  return i64x2.all_true(v128.and(f64x2.ge(point, f64x2.splat(0)), f64x2.lt(point, node.size)));
}

function submitOwner(level: Level, purpose: Purpose): void {
  level.submitted = true;
  submit(level.node, level.node.flags, level, level.color, purpose);
}

/** Writes the node's own record, if it has one, and says whether it did. */
function submit(node: Node, flags: i32, matrix: Affine, color: u32, purpose: Purpose): bool {
  if (purpose == Purpose.Draw) {
    if (!(flags & layout.PAINTS) || color <= WHITE >> 8) return false;
    if (!inline.always(isInView(node, flags, matrix))) {
      tally(layout.CULLED, 1);
      return false;
    }
  } else if (purpose == Purpose.Pick && !isHit(node, matrix)) {
    return false;
  }
  // Within its own group, a node counts as 0.
  const lifted = (flags & (layout.HAS_GLOBAL_Z | layout.SORTING_GROUP)) == layout.HAS_GLOBAL_Z;
  if (lifted) cutRun(0);
  if (purpose != Purpose.Draw) writeQueryRecord(node, 0, f64x2.splat(0));
  else if (flags & layout.PAINTS_CUSTOM) writeOpRecord(node, matrix, layout.OP_CUSTOM, color);
  else inline.always(writeDrawRecord(node, flags, matrix, color));
  if (lifted) cutRun(node.globalZ);
  return true;
}

function finishVisit(node: Node, flags: i32, staysAwake: bool, purpose: Purpose): void {
  if (!staysAwake && purpose == Purpose.Draw && !(flags & layout.ASLEEP)) trySleep(node);
}
