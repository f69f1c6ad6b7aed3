// Culling. A subtree that a frame finds out of view is put to sleep: it gets bounds in its parent's space, and
// later walks skip it while those miss the view. Any change inside wakes it. What stays in view or keeps changing
// never has bounds computed, so a frame costs what changed plus what is in view.
//
// Invariants: the children of a sleeping node are asleep and its list is sorted, unless it is hidden.
import * as layout from '../layout';
import { Affine, combine } from '../math/affine';
import { Box } from '../math/box';
import { Chain, unchain } from '../memory/chain';
import { tally } from '../memory/counters';
import { allocateZeroed, release } from '../memory/heap';
import { extrasOf, hasRareFlag } from '../memory/extras';
import { Node } from '../memory/node';
import { spoilRun } from '../tree/kept-run';
import { List, listOf, WIDE } from '../tree/list';
import { boundsOf, Cell, CELL_SIZE, fileNode, freeCells, tighten, unfileNode } from './quadtree';
import { localMatrix } from './transform';

/** Bounds and walks multiply matrices in different orders. This covers the difference many times over. */
const ROUNDING_MARGIN = 1e-11;
/** Anything larger stays awake, so that arithmetic on bounds cannot overflow. */
const LARGEST_BOUND = 1e150;
/** How many ancestors `noteNewLook` checks for a cached one, before it just wakes the node. */
const LONGEST_CLIMB = 16;
/** How many nodes that had been woken may go back to sleep in one frame. Any more wait for the next. */
const MOST_RETURNS = 4096;
/** A frame puts at most this many to sleep, or one in 32 of all nodes, so a new level is filed over several. */
const USUAL_MOST_SLEEPS = 4096;
const CHANGING = layout.TOUCHED | layout.RESTLESS;
const INDEX_SIZE = CELL_SIZE + offsetof<Chain>();

const matrix = changetype<Affine>(memory.data(offsetof<Affine>(), 16));
/** The box around a node and its subtree, in its own space. */
export const contents = changetype<Box>(layout.BOX_RESULT);

let returnsLeft = 0;

export function renewSleepBudget(): void {
  returnsLeft = MOST_RETURNS;
  store<i32>(layout.SLEEPS_LEFT, max(USUAL_MOST_SLEEPS, load<i32>(layout.LIVE_NODES) >> 5));
}

export function isSleepBudgetSpent(): bool {
  return load<i32>(layout.SLEEPS_LEFT) == 0;
}

/** An indexed list's sleeping children, less those with empty bounds. */
export function quadtreeOf(list: List): Cell {
  return changetype<Cell>(list.spatialIndex);
}

export function awakeChildrenOf(list: List): Chain {
  return changetype<Chain>(list.spatialIndex + CELL_SIZE);
}

export function inkOf(node: Node): Box {
  return changetype<Box>(node.extras + layout.INK);
}

export function hitBoundsOf(node: Node): Box {
  return changetype<Box>(node.extras + layout.HIT_BOUNDS);
}

/** Wakes a node and its ancestors. It never allocates. */
export function wake(node: Node): void {
  for (; node.has(layout.ASLEEP); node = node.parent) {
    node.flags = (node.flags & ~layout.ASLEEP) | layout.RESTLESS | layout.TOUCHED;
    const list = listOf(node.parent);
    list.sleepers--;
    if (!node.mark) spoilRun(node.parent);
    if (!list.spatialIndex) continue;
    if (node.chain) unfileNode(node);
    awakeChildrenOf(list).append(node);
  }
}

/** For a node's first move since it was last still. Later ones need tell its row nothing. */
export function startMoving(node: Node): void {
  node.flags = (node.flags & ~layout.NORMALIZED) | layout.TOUCHED;
  store<i32>(node.place, 1, layout.PLACE_MOVING);
  wake(node);
}

/** For a change that leaves a node's bounds as they are. It may sleep on, unless a cached picture shows it. */
export function noteNewLook(node: Node): void {
  let climbed = 0;
  for (let step = node; step.has(layout.ASLEEP); step = step.parent) {
    if (step.parent.has(layout.CACHES) || ++climbed > LONGEST_CLIMB) return wake(node);
  }
}

/** For an awake node that a frame has just visited without drawing any of its subtree. */
export function trySleep(node: Node): void {
  if (load<i32>(layout.LOOKS_ONLY)) return;
  const stillChanging = (node.flags & CHANGING) == CHANGING;
  node.clearTouched();
  if (stillChanging || isSleepBudgetSpent() || (node.has(layout.RESTLESS) && --returnsLeft < 0)) return;
  putToSleep(node);
  if (node.has(layout.ASLEEP)) tally(layout.SLEEPS_LEFT, -1);
}

/** Does nothing to a node that cannot have bounds. */
export function putToSleep(node: Node): void {
  if (!measure(node)) return;
  const list = listOf(node.parent);
  indexIfWide(list);
  if (list.spatialIndex && !boundsOf(node).isEmpty) fileNode(quadtreeOf(list), node);
  else unchain(node);
  node.clearTouched();
  node.flags = (node.flags & ~layout.RESTLESS) | layout.ASLEEP;
  list.sleepers++;
}

/** Files an indexed list's still leaves even if they are in view, so that a hit test need not try each. */
export function fileStillChildren(list: List): void {
  for (let child = awakeChildrenOf(list).first; child.exists && !isSleepBudgetSpent();) {
    const next = child.next;
    if (!child.children && !child.has(layout.RESTLESS)) trySleep(child);
    child = next;
  }
}

/** Takes a child that is leaving out of its parent's accounts. */
export function forgetChild(child: Node): void {
  if (child.has(layout.ASLEEP)) {
    listOf(child.parent).sleepers--;
    if (child.chain) unfileNode(child);
  }
  unchain(child);
  child.clear(layout.ASLEEP | layout.RESTLESS);
}

export function freeIndex(list: List): void {
  if (!list.spatialIndex) return;
  freeCells(quadtreeOf(list));
  release(list.spatialIndex, INDEX_SIZE);
}

export function indexIfWide(list: List): void {
  if (list.spatialIndex || list.count <= WIDE) return;
  list.spatialIndex = allocateZeroed(INDEX_SIZE);
  quadtreeOf(list).box.setEmpty();
  // The few that fell asleep while the list was narrow wake, to be filed when a frame next visits them.
  if (list.sleepers) spoilRun(list.from(0).parent);
  list.sleepers = 0;
  for (let child = list.from(0); child.exists; child = list.from(child.position + 1)) {
    child.clear(layout.ASLEEP);
    awakeChildrenOf(list).append(child);
  }
}

/** Sets a node's bounds, if it can have any. They hold all that it paints and all that can be hit. */
function measure(node: Node): bool {
  const bounds = boundsOf(node);
  bounds.setEmpty();
  if (node.has(layout.HIDDEN)) return true;

  if (!measureContents(node)) return false;
  if (hasRareFlag(node, layout.HAS_HIT_BOUNDS)) contents.includeBox(hitBoundsOf(node));
  if (contents.isEmpty) return true;

  localMatrix(matrix, node);
  bounds.setMapped(matrix, contents.min, contents.max);
  const reach = f64x2.pmax(f64x2.abs(contents.min), f64x2.abs(contents.max));
  const magnitude = f64x2.add(
    f64x2.add(f64x2.abs(matrix.origin), f64x2.abs(node.location)),
    combine(f64x2.abs(matrix.xAxis), f64x2.abs(matrix.yAxis), reach),
  );
  const margin = f64x2.mul(magnitude, f64x2.splat(ROUNDING_MARGIN));
  bounds.include(f64x2.sub(bounds.min, margin), f64x2.add(bounds.max, margin));
  return i64x2.all_true(f64x2.lt(magnitude, f64x2.splat(LARGEST_BOUND)));
}

/** Sets `contents`, unless a child is awake. */
export function measureContents(node: Node): bool {
  contents.setEmpty();
  if (node.children && !includeChildren(listOf(node))) return false;
  if (node.has(layout.HAS_INK)) contents.includeBox(inkOf(node));
  const zero = f64x2.splat(0);
  if (node.has(layout.PAINTS) || i64x2.all_true(f64x2.gt(node.size, zero))) {
    contents.include(f64x2.pmin(zero, node.size), f64x2.pmax(zero, node.size));
  }
  if (node.has(layout.CACHES)) {
    const outset = f64x2.splat(extrasOf(node).outset);
    contents.min = f64x2.sub(contents.min, outset);
    contents.max = f64x2.add(contents.max, outset);
  }
  return true;
}

function includeChildren(list: List): bool {
  if (list.sleepers < list.count) return false;
  if (list.spatialIndex) {
    tighten(quadtreeOf(list));
    contents.includeBox(quadtreeOf(list).box);
    return true;
  }
  for (let child = list.from(0); child.exists; child = list.from(child.position + 1)) {
    contents.includeBox(boundsOf(child));
  }
  return true;
}
