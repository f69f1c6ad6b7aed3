// The in-order walk, on an explicit stack. Drawing and every query about order share it, so they cannot disagree.
import * as layout from '../layout';
import { Affine } from '../math/affine';
import { entries, ENTRY_SIZE } from '../math/sort';
import { tally } from '../memory/counters';
import { hasRareFlag } from '../memory/extras';
import { Node, nodeAt, PREFETCH_SPAN, prefetchNodes } from '../memory/node';
import { boundsOf } from '../space/quadtree';
import { fileStillChildren, hitBoundsOf, renewSleepBudget, trySleep } from '../space/sleep';
import { compose } from '../space/transform';
import { inherit, passedDown, WHITE } from '../tree/color';
import { runOf } from '../tree/kept-run';
import { listOf, WIDE } from '../tree/list';
import { cutRun, finishRanking, startRanking } from './global-z';
import { APPLIED_TO_PICTURE, enterGroup, leaveGroup, startGroups } from './groups';
import { sortJoined } from './joined';
import { buildRun, FEWEST_KEPT, judgeWalk, Plan, planRun } from './keeping';
import { Level, LEVEL_SIZE, levels, pushLevel, Role, selections } from './level';
import { isPlainSprite, writePlainSprites } from './plain-sprites';
import { Purpose } from './purpose';
import { isInView, records, writeCustomRecord, writeDrawRecord, writeQueryRecord } from './records';
import { showStretch, startShowing } from './showing';
import {
  isMostlyAsleep,
  mayBeInView,
  probe,
  readyChildren,
  selectChildren,
  sortSelectedByY,
  view,
} from './view';

const NEEDS_PREPARING = layout.NEEDS_LAYOUT | layout.DISORDERED | layout.Y_SORT | layout.ANY_GROUP;

/** The world matrix of the node being visited. */
const world = changetype<Affine>(memory.data(offsetof<Affine>(), 16));

/** Runs follow the view of a stage's frame, so no other walk uses them. */
let usesRuns = false;
let handsOverRuns = false;

/** Fills `records`, back to front. With `handsOver`, some may stand for a STRETCH of a kept run. */
export function walk(root: Node, rootToView: Affine, purpose: Purpose, handsOver: bool = false): void {
  start();
  usesRuns = purpose == Purpose.Draw;
  handsOverRuns = handsOver;
  if (root.has(layout.HIDDEN)) return;
  compose(world, rootToView, root, root.flags);
  prepare(pushLevel(root, world, root.color), purpose, false);
  visitDescendants(purpose);
}

/** Draws a node's picture: without its own visibility, opacity, blend mode, flash or isolation. */
export function walkInside(top: Node, topToView: Affine, rgb: u32): void {
  start();
  usesRuns = false;
  const level = pushLevel(top, topToView, rgb | layout.OPACITY_BITS);
  level.flagMask = ~APPLIED_TO_PICTURE;
  prepare(level, Purpose.Draw, true);
  visitDescendants(Purpose.Draw);
}

function start(): void {
  levels.size = selections.size = 0;
  startRanking();
  startGroups();
  renewSleepBudget();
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
        cursor = writePlainSprites(start, end, level, !level.submitted && level.node.has(layout.PAINTS));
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
      if (child.children | (flags & layout.ANY_GROUP)) {
        level.cursor = cursor - base;
        entered = true;
        if (!inline.always(enter(child, flags, color, purpose))) continue;
      }
      const shown = inline.always(submit(child, flags, world, color, purpose));
      if (!entered) inline.always(finishVisit(child, flags, shown, purpose));
    }
    if (!entered && !(level.showsRun && showStretch(level, handsOverRuns)))
      inline.always(leave(level, purpose));
  }
  tally(layout.VISITED, visited);
  finishRanking();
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
  const level = inline.always(pushLevel(node, world, color));
  const list = listOf(node);
  if (flags & NEEDS_PREPARING || list.count > WIDE || list.owedLength) {
    prepare(level, purpose, false);
    return false;
  }
  level.cursor = list.items;
  level.end = list.items + list.length * 4;
  return (level.submitted = list.at(0).exists && list.at(0).localZ >= 0);
}

/** Does whatever a level needs beyond reading a short, sorted list. */
function prepare(level: Level, purpose: Purpose, bare: bool): void {
  const node = level.node;
  level.cursor = level.end = 0;
  if (node.has(layout.ANY_GROUP) && !enterGroup(level, purpose, bare)) {
    level.submitted = true;
    return;
  }
  if (!node.children) return;

  const plan = usesRuns && listOf(node).count >= FEWEST_KEPT ? planRun(level) : Plan.Walk;
  if (plan != Plan.Show) {
    const min = view.min;
    const max = view.max;
    if (plan == Plan.Build) view.includeBox(runOf(node).window);
    const isKept = listChildren(level, purpose) && plan == Plan.Build && buildRun(level);
    view.min = min;
    view.max = max;
    if (!isKept) return;
  }
  submitOwner(level, purpose);
  startShowing(level);
}

/** Points the level at its children, in drawing order. False if some join its y-sort, and have levels of their own. */
function listChildren(level: Level, purpose: Purpose): bool {
  const node = level.node;
  const list = listOf(node);
  level.culled = readyChildren(node, level, purpose);
  level.selected = level.culled || node.has(layout.Y_SORT | layout.DISORDERED) || list.owedLength != 0;
  if (!level.selected) {
    level.cursor = list.items;
    level.end = list.items + list.length * 4;
    return true;
  }
  selectChildren(node, level, level.culled);
  if (node.has(layout.Y_SORT) && !sortSelectedByY()) {
    sortJoined(level, purpose);
    return false;
  }
  level.cursor = selections.size;
  let target = selections.push((entries.size / ENTRY_SIZE) * 4);
  const end = entries.end;
  for (let entry = entries.data; entry < end; entry += ENTRY_SIZE, target += 4) {
    store<usize>(target, load<usize>(entry));
  }
  level.end = selections.size;
  return true;
}

function leave(level: Level, purpose: Purpose): void {
  const node = level.node;
  if (!level.submitted) submitOwner(level, purpose);
  levels.size -= LEVEL_SIZE;
  if (level.role == Role.Run) return;
  const flags = node.flags;
  if (flags & layout.ANY_GROUP) leaveGroup(level, purpose);
  if (purpose == Purpose.Draw && node.children && !level.showsRun && isMostlyAsleep(listOf(node)))
    fileStillChildren(listOf(node));
  if (usesRuns && node.run && !level.showsRun) judgeWalk(level);
  selections.size = level.selectionStart;
  // A node that joins a y-sort cannot tell its own records from others', so it sleeps whenever its children all do.
  const staysAwake = (records.size > level.recordsBefore && level.role == Role.Parent) || !levels.size;
  inline.always(finishVisit(node, flags, staysAwake, purpose));
}

/** Writes the node's record if the probe is in its content box, or in its hit bounds if it has any. */
function submitHit(node: Node, matrix: Affine): void {
  const point = matrix.unmapPoint(load<v128>(probe));
  let min = f64x2.splat(0);
  let max = node.size;
  if (hasRareFlag(node, layout.HAS_HIT_BOUNDS)) {
    min = hitBoundsOf(node).min;
    max = hitBoundsOf(node).max;
  }
  if (i64x2.all_true(v128.and(f64x2.ge(point, min), f64x2.lt(point, max)))) writeQueryRecord(node, 0, point);
}

function submitOwner(level: Level, purpose: Purpose): void {
  level.submitted = true;
  submit(level.node, level.node.flags & level.flagMask, level, level.color, purpose);
}

/** Writes the node's own record, if it has one. When drawing, it says whether it did. */
function submit(node: Node, flags: i32, matrix: Affine, color: u32, purpose: Purpose): bool {
  if (purpose == Purpose.Draw) {
    if (!(flags & layout.PAINTS) || color <= WHITE >> 8) return false;
    if (!inline.always(isInView(node, flags, matrix))) {
      tally(layout.CULLED, 1);
      return false;
    }
  }
  // Within its own group, a node counts as 0.
  const lifted = (flags & (layout.HAS_GLOBAL_Z | layout.ANY_GROUP)) == layout.HAS_GLOBAL_Z;
  if (lifted) cutRun(0);
  if (purpose == Purpose.Pick) submitHit(node, matrix);
  else if (purpose != Purpose.Draw) writeQueryRecord(node, 0, f64x2.splat(0));
  else if (flags & layout.PAINTS_CUSTOM) writeCustomRecord(node, flags, matrix, color);
  else inline.always(writeDrawRecord(records.push(layout.RECORD_SIZE), node, flags, matrix, color));
  if (lifted) cutRun(node.globalZ);
  return true;
}

function finishVisit(node: Node, flags: i32, staysAwake: bool, purpose: Purpose): void {
  if (!staysAwake && purpose == Purpose.Draw && !(flags & layout.ASLEEP)) trySleep(node);
}
