// The in-order walk, on an explicit stack. Drawing and every query about order share it, so they cannot disagree.
import * as layout from '../layout';
import { Affine } from '../math/affine';
import { entries, ENTRY_SIZE } from '../math/sort';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { tally } from '../memory/counters';
import { Node, nodeAt } from '../memory/node';
import { layOutChildren } from '../space/normalized';
import { boundsOf } from '../space/quadtree';
import { trySleep } from '../space/sleep';
import { compose } from '../space/transform';
import { inherit, passedDown, WHITE } from '../tree/color';
import { listOf } from '../tree/list';
import { payOwedSort, sortChildren } from '../tree/order';
import { closeGroup, cutRun, finishRanking, openGroup, startRanking } from './global-z';
import { isInView, records, writeDrawRecord, writeQueryRecord } from './records';
import { isMostlyAsleep, mayBeInView, selectChildren } from './view';

export const enum Purpose {
  /** Draw records for what is in view. Sorts, and puts the rest to sleep. */
  Draw,
  /** Every shown node. Sorts. */
  List,
}

/** A node that the walk is inside. It starts with that node's world matrix. */
@unmanaged
class Level extends Affine {
  node!: Node;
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
}

const LEVEL_SIZE: usize = 80;

const levels = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** A stack of the children of levels that cannot be read straight from their list. */
const selections = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** The world matrix of the node being visited. */
const world = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
let purpose = Purpose.Draw;

/** Fills `records`, back to front. */
export function walk(root: Node, rootToView: Affine, wanted: Purpose): void {
  purpose = wanted;
  levels.size = selections.size = 0;
  startRanking();
  if (root.has(layout.HIDDEN)) {
    if (purpose == Purpose.Draw) root.clear(layout.TOUCHED);
    return;
  }
  tally(layout.VISITED, 1);
  compose(world, rootToView, root);
  enter(root, root.color);
  while (levels.size) {
    const level = changetype<Level>(levels.end - LEVEL_SIZE);
    if (visitChildren(level)) leave(level);
  }
  finishRanking();
}

/** Pushes a level for a node whose matrix is in `world`. */
function enter(node: Node, color: u32): void {
  const level = changetype<Level>(levels.push(LEVEL_SIZE));
  level.set(world.xAxis, world.yAxis, world.origin);
  level.node = node;
  level.color = color;
  level.cursor = level.end = 0;
  level.selectionStart = selections.size;
  level.recordsBefore = records.size;
  level.selected = level.culled = level.submitted = false;
  if (node.has(layout.SORTING_GROUP)) level.groupMark = openGroup();
  if (node.children) chooseChildren(level, node);
}

function chooseChildren(level: Level, node: Node): void {
  const list = listOf(node);
  if (node.has(layout.NEEDS_LAYOUT)) layOutChildren(node);
  if (node.has(layout.DISORDERED)) sortChildren(node);
  level.culled = purpose != Purpose.List && isMostlyAsleep(list);
  if (!level.culled) payOwedSort(list);

  level.selected = level.culled || node.has(layout.Y_SORT);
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

/** Visits leaves in place. Returns false on entering a child that is not one, and true when none are left. */
function visitChildren(level: Level): bool {
  const base = level.selected ? selections.data : 0;
  const end = base + level.end;
  const inherited = passedDown(level.node, level.color);
  const testsBounds = purpose != Purpose.List && !level.culled;
  let visited = 0;

  for (let cursor = base + level.cursor; cursor < end; cursor += 4) {
    const child = nodeAt(cursor);
    if (!child.exists) continue;
    if (!level.submitted && child.localZ >= 0) submitOwner(level);
    visited++;

    const flags = child.flags;
    if (flags & layout.HIDDEN) {
      finishVisit(child, false);
    } else if (flags & layout.ASLEEP && testsBounds && !mayBeInView(level, boundsOf(child))) {
      tally(layout.CULLED, 1);
    } else {
      inline.always(compose(world, level, child));
      const color = inherit(child, inherited);
      if (child.children | (flags & layout.SORTING_GROUP)) {
        level.cursor = cursor + 4 - base;
        tally(layout.VISITED, visited);
        enter(child, color);
        return false;
      }
      inline.always(finishVisit(child, inline.always(submit(child, world, color))));
    }
  }
  tally(layout.VISITED, visited);
  return true;
}

function leave(level: Level): void {
  const node = level.node;
  if (!level.submitted) submitOwner(level);
  if (node.has(layout.SORTING_GROUP)) closeGroup(level.groupMark, node.globalZ);
  selections.size = level.selectionStart;
  levels.size -= LEVEL_SIZE;
  finishVisit(node, records.size > level.recordsBefore || !levels.size);
}

function submitOwner(level: Level): void {
  level.submitted = true;
  submit(level.node, level, level.color);
}

/** Writes the node's own record, if it has one, and says whether it did. */
function submit(node: Node, matrix: Affine, color: u32): bool {
  const flags = node.flags;
  if (purpose == Purpose.Draw) {
    if (!(flags & layout.PAINTS) || color <= WHITE >> 8) return false;
    if (!inline.always(isInView(node, matrix))) {
      tally(layout.CULLED, 1);
      return false;
    }
  }
  // Within its own group, a node counts as 0.
  const lifted = (flags & (layout.HAS_GLOBAL_Z | layout.SORTING_GROUP)) == layout.HAS_GLOBAL_Z;
  if (lifted) cutRun(0);
  if (purpose == Purpose.Draw) inline.always(writeDrawRecord(node, matrix, layout.OP_PAINT, color));
  else writeQueryRecord(node);
  if (lifted) cutRun(node.globalZ);
  return true;
}

function finishVisit(node: Node, staysAwake: bool): void {
  if (purpose != Purpose.Draw || node.has(layout.ASLEEP)) return;
  if (!staysAwake) trySleep(node);
  node.clear(layout.TOUCHED);
}
