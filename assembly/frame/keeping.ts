// When a parent keeps a run of records, and how the run is built and patched. Whatever a patch cannot follow drops the
// run, and the general walk takes over until the parent has been calm for a while.
import * as layout from '../layout';
import { Affine, combine } from '../math/affine';
import { Box } from '../math/box';
import { tally } from '../memory/counters';
import { allocateZeroed } from '../memory/heap';
import { Node, nodeAt, PREFETCH_SPAN, prefetchNodes } from '../memory/node';
import { layOutChildren } from '../space/normalized';
import { boundsOf } from '../space/quadtree';
import { trySleep } from '../space/sleep';
import { compose } from '../space/transform';
import { inherit, passedDown } from '../tree/color';
import { blockSize, HEADER_SIZE, KeptRun, runOf, WALKED } from '../tree/kept-run';
import { listOf } from '../tree/list';
import { Level, selections } from './level';
import { records, writeDrawRecord } from './records';
import { joinsSort, mayBeInView, view } from './view';

/** Fewer children than this are walked as quickly as their run is checked. */
export const FEWEST_KEPT: u32 = 128;
/** A run is built after this many frames in which it would have stayed valid, and has paid once it lasts as long. */
const CALM_FRAMES = 8;
const LONGEST_WAIT = 512;
/** How far the window reaches past each side, in views: if some children are left out, and if none is. */
const MARGIN = 0.0625;
const MARGIN_AROUND_ALL = 2.0;
/** Past this, the f32s in the records would be too coarse, and most members out of view. */
const MOST_ZOOM = 4.0;
/** In pixels. The corners of a larger sprite need the general walk's f64s. */
const LARGEST_KEPT = 16384.0;
/** A patch rewrites at most one record in this many. For more, the general walk is quicker. */
const PATCHED_SHARE: u32 = 6;
/** Likewise, how many others each member of a y-sort may pass, on average. */
const SWAPS_EACH: u32 = 2;

/** With so many children to each member, the run keeps copies of their positions. */
const SCATTERED: u32 = 4;

const NOT_PLAIN = layout.PAINTS_CUSTOM | layout.ANY_GROUP | layout.HAS_GLOBAL_Z | layout.HAS_INK;

export const enum Plan {
  Walk,
  /** Select the children in the run's window, and then call `buildRun`. */
  Build,
  Show,
}

const matrix = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
const box = changetype<Box>(memory.data(offsetof<Box>(), 16));
/** Counts up over all runs, so that no two builds or patches share a number. */
let lastVersion = 0;

/** Brings the level's run up to date if it can, and says what this frame does with the children. */
export function planRun(level: Level): Plan {
  const parent = level.node;
  if (!parent.run) parent.run = allocateZeroed(HEADER_SIZE);
  if (parent.has(layout.NEEDS_LAYOUT)) layOutChildren(parent);
  const run = runOf(parent);
  const wasKept = run.records != 0;
  const inherited = passedDown(parent, level.color);
  const sortsByY = parent.has(layout.Y_SORT);
  run.calm = min(run.calm + 1, CALM_FRAMES);
  run.wait = max(run.wait - 1, 0);
  let isCalm = run.calm == CALM_FRAMES && !run.wait;

  if (!holdsView(run, level) || run.isSpoiled || run.inherited != inherited || run.sortsByY != sortsByY) {
    // A run that has lasted is built again at once.
    isCalm = isCalm && wasKept;
    if (isCalm) run.nextWait = 0;
    else if (wasKept) giveUp(run);
  } else if (wasKept) {
    if (patch(parent) && !coversParent(parent)) return Plan.Show;
    if (isCalm) run.nextWait = 0;
    giveUp(run);
    isCalm = false;
  } else if (!isCalm) {
    return Plan.Walk;
  }

  run.drop();
  run.calm = 0;
  run.isSpoiled = false;
  run.leastZ = i32.MAX_VALUE;
  run.inherited = inherited;
  run.sortsByY = sortsByY;
  run.matrixThen.set(level.xAxis, level.yAxis, level.origin);
  run.origin = level.unmapPoint(view.centre);
  setWindow(run, MARGIN, f64x2.sub(box.centre, view.centre));
  return isCalm ? Plan.Build : Plan.Walk;
}

/** Makes members of the level's children, while the view is the run's window. False if keeping them would not pay. */
export function buildRun(level: Level): bool {
  const run = runOf(level.node);
  const base = level.selected ? selections.data : 0;
  const listed = min(<u32>(level.end - level.cursor) / 4, listOf(level.node).count);
  // With some room for children that are added later.
  const capacity = (listed + listed / 8 + 63) & ~15;
  run.records = allocateZeroed(blockSize(capacity));
  run.capacity = capacity;
  run.places = run.recordAt(capacity);
  run.marks = run.places + capacity * 4;
  run.versions = run.marks + capacity;
  run.builtAt = run.version = ++lastVersion;
  if (listed * SCATTERED < listOf(level.node).count) run.positions = allocateZeroed(capacity * 16);

  let walked: u32 = 0;
  const end = base + level.end;
  for (let cursor = base + level.cursor; cursor < end; cursor += 4) {
    if (!(cursor & (PREFETCH_SPAN - 1)) && cursor + PREFETCH_SPAN <= end) prefetchNodes(cursor);
    const child = nodeAt(cursor);
    if (!child.exists) continue;
    if (!child.has(layout.ASLEEP)) {
      box.min = box.max = level.mapPoint(child.location);
      if (!child.children && (child.has(layout.HIDDEN) || box.misses(view))) trySleep(child);
    }
    if (!level.culled && child.has(layout.ASLEEP) && !mayBeInView(level, boundsOf(child))) continue;
    run.put(run.count, child);
    walked += u32(!rewrite(run, run.count++));
  }

  if (run.count == listOf(level.node).count) setWindow(run, MARGIN_AROUND_ALL, f64x2.splat(0));
  const pays = walked * 2 < run.count && !run.isSpoiled && !coversParent(level.node);
  if (!pays) giveUp(run);
  return pays;
}

/** After a general walk of a parent that has a run. It is not calm while most of its awake children draw nothing. */
export function judgeWalk(level: Level): void {
  const list = listOf(level.node);
  const drawn = <u32>(records.size - level.recordsBefore) / layout.RECORD_SIZE;
  if (list.count - list.sleepers > drawn * 2) runOf(level.node).calm = 0;
}

/** Each failure in a row doubles the wait, so a scene that cannot be kept is seldom tried. */
function giveUp(run: KeptRun): void {
  run.drop();
  run.wait = run.nextWait;
  run.nextWait = min(run.nextWait * 2 + 2 * CALM_FRAMES, LONGEST_WAIT);
}

/** Writes a member's record, with its corner measured from its position. False if the general walk must visit it. */
export function writeKept(run: KeptRun, node: Node, record: usize): bool {
  for (let offset = 0; offset < layout.RECORD_SIZE; offset += 16)
    store<v128>(record + offset, i32x4.splat(0));
  store<usize>(record, node.address, layout.KEPT_NODE);
  if (!node.exists || node.has(layout.HIDDEN)) return true;
  if (node.children || node.has(NOT_PLAIN)) return false;
  const color = inherit(node, run.inherited);
  if (!node.has(layout.PAINTS) || !(color & layout.OPACITY_BITS)) return true;

  matrix.setIdentity();
  matrix.origin = f64x2.neg(node.location);
  compose(matrix, matrix, node, node.flags);
  const reach = f64x2.add(f64x2.abs(matrix.origin), spanOf(matrix, f64x2.abs(node.size)));
  if (!i64x2.all_true(f64x2.lt(spanOf(run.matrixThen, reach), f64x2.splat(LARGEST_KEPT)))) return false;
  writeDrawRecord(record, node, node.flags, matrix, color);
  store<usize>(record, node.address, layout.KEPT_NODE);
  return true;
}

function rewrite(run: KeptRun, index: u32): bool {
  const node = run.memberAt(index);
  const isKept = writeKept(run, node, run.recordAt(index));
  store<u8>(run.marks + index, isKept ? 0 : WALKED);
  if (node.exists) run.leastZ = min(run.leastZ, node.localZ);
  if (!isKept && run.sortsByY && joinsSort(node)) run.isSpoiled = true;
  tally(layout.VISITED, 1);
  return isKept;
}

function patch(parent: Node): bool {
  const run = runOf(parent);
  const version = run.version;
  // A y-sort compares neighbours, so it can have no gap between them.
  if (run.gaps && (run.sortsByY || run.gaps * 2 > run.capacity - run.count)) {
    run.version = ++lastVersion;
    run.pack();
  }
  if (!readMarks(run)) return false;
  return !run.sortsByY || run.version == version || restoreOrder(run, run.leastZ == listOf(parent).topZ);
}

/** Rewrites the records that are marked as changed, and gives a new version to each block that has any mark. */
function readMarks(run: KeptRun): bool {
  const version = ++lastVersion;
  let allowed = run.count / PATCHED_SHARE;
  for (let first: u32 = 0; first < run.count; first += 16) {
    const marks = load<v128>(run.marks + first);
    const walked = v128.and(marks, i8x16.splat(WALKED));
    if (!v128.any_true(v128.xor(marks, walked))) continue;
    store<v128>(run.marks + first, walked);
    const versions = run.versionsAt(first);
    store<i32>(versions, (run.version = version), layout.BLOCK_MOVED);
    if (run.positions) {
      const marked = i8x16.bitmask(i8x16.ne(marks, walked));
      for (let left = marked; left; left &= left - 1) run.copyPosition(first + ctz(left));
    }
    // CHANGED is a mark's top bit.
    for (let changed = i8x16.bitmask(marks); changed; changed &= changed - 1) {
      if (!allowed--) return false;
      store<i32>(versions, version, layout.BLOCK_CHANGED);
      rewrite(run, first + ctz(changed));
    }
  }
  return !run.isSpoiled;
}

/** An insertion sort, as few members pass each other in a frame. False if many have. */
function restoreOrder(run: KeptRun, hasOneZ: bool): bool {
  let allowed = run.count * SWAPS_EACH;
  for (let next: u32 = 1; next < run.count; next++) {
    for (let index = next; index && inline.always(isMisplaced(run, index, hasOneZ)); index--) {
      if (!allowed--) return false;
      run.swapBack(index);
    }
  }
  return true;
}

/** Whether a member of a y-sorted run belongs before the one before it. Local z is in order already. */
export function isMisplaced(run: KeptRun, index: u32, hasOneZ: bool): bool {
  const y = load<f64>(run.positionAt(index), layout.PLACE_Y);
  const yBefore = load<f64>(run.positionAt(index - 1), layout.PLACE_Y);
  if (y < yBefore) return false;
  if (y > yBefore && hasOneZ) return true;
  const node = run.memberAt(index);
  const before = run.memberAt(index - 1);
  if (node.localZ != before.localZ) return false;
  if (y > yBefore) return true;
  return node.arrival == before.arrival ? node.position < before.position : node.arrival < before.arrival;
}

/** Whether the parent's own content would have to be drawn among the members. */
function coversParent(parent: Node): bool {
  return runOf(parent).leastZ < 0 && parent.has(layout.PAINTS);
}

/** Whether what is in view now lies within the run's window, and is not too small a part of it. It sets `box`. */
function holdsView(run: KeptRun, now: Affine): bool {
  box.setEmpty();
  for (let corner = 0; corner < 4; corner++) {
    const isFar = i64x2(corner & 1 ? -1 : 0, corner & 2 ? -1 : 0);
    const then = run.matrixThen.mapPoint(now.unmapPoint(v128.bitselect(view.max, view.min, isFar)));
    box.include(then, then);
  }
  const size = f64x2.mul(f64x2.sub(box.max, box.min), f64x2.splat(MOST_ZOOM));
  // Beyond these scales, f32s could not hold sizes in the parent's space.
  const scale = spanOf(now, f64x2.splat(1));
  const isUsual = v128.and(f64x2.gt(scale, f64x2.splat(1e-9)), f64x2.lt(scale, f64x2.splat(1e9)));
  return (
    run.window.contains(box) &&
    i64x2.all_true(v128.and(isUsual, f64x2.gt(size, f64x2.sub(view.max, view.min))))
  );
}

/** Most of the margin goes on the side that the view has been drifting to. */
function setWindow(run: KeptRun, margin: f64, drift: v128): void {
  const reach = f64x2.mul(f64x2.sub(view.max, view.min), f64x2.splat(margin));
  const most = f64x2.mul(reach, f64x2.splat(0.75));
  const lead = f64x2.pmax(f64x2.neg(most), f64x2.pmin(most, drift));
  run.window.min = f64x2.add(view.min, f64x2.sub(lead, reach));
  run.window.max = f64x2.add(view.max, f64x2.add(lead, reach));
}

/** The size of the box around the image of a box of this size. */
function spanOf(by: Affine, size: v128): v128 {
  return combine(f64x2.abs(by.xAxis), f64x2.abs(by.yAxis), size);
}
