// What a walk can see, and which of a parent's children might be in it.
import * as layout from '../layout';
import { Affine } from '../math/affine';
import { Box } from '../math/box';
import { entries, ENTRY_SIZE, HIGH_KEY, setFloatKey, sortBy, sortByFloatKey } from '../math/sort';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { tally } from '../memory/counters';
import { hasRareFlag } from '../memory/extras';
import { Node, nodeAt, prefetchSink } from '../memory/node';
import { layOutChildren } from '../space/normalized';
import { boundsOf, nextCell, tighten } from '../space/quadtree';
import { awakeChildrenOf, quadtreeOf } from '../space/sleep';
import { List, listOf } from '../tree/list';
import {
  fillEntries,
  payOwedSort,
  pushLocalOrderEntry,
  sortChildren,
  sortEntriesByLocalOrder,
  sortEntriesByPosition,
} from '../tree/order';
import { Purpose } from './purpose';

/** Shorter lists cost little to cull either way. */
const LONG_LIST: u32 = 4096;

/** In the space that the walk's matrices map to. */
export const view = changetype<Box>(memory.data(offsetof<Box>(), 16));

/** Where a hit test looks. */
export const probe = memory.data(16, 16);

const mapped = changetype<Box>(memory.data(offsetof<Box>(), 16));

/** The next node of each chain that a query is following. */
const chains = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));
/** Set in such an address when the chain's cell is only partly in view. */
const ON_THE_EDGE: usize = 1;

export function mayBeInView(matrix: Affine, box: Box): bool {
  if (box.isEmpty) return false;
  mapped.setMapped(matrix, box.min, box.max);
  return !mapped.misses(view);
}

/** Whether asking the index may beat scanning the list. */
export function isMostlyAsleep(list: List): bool {
  return list.spatialIndex != 0 && list.sleepers * 2 > list.count;
}

/** Does the layout and sorting that a visit to a node's children needs. Says whether to cull them by the index. */
export function readyChildren(parent: Node, matrix: Affine, purpose: Purpose): bool {
  const list = listOf(parent);
  const useIndex = purpose != Purpose.List && isMostlyAsleep(list) && !isWidelySeen(parent, matrix);
  if (purpose == Purpose.Draw || purpose == Purpose.List) {
    if (parent.has(layout.NEEDS_LAYOUT)) layOutChildren(parent);
    sortChildren(parent);
    if (!useIndex) payOwedSort(list);
  }
  return useIndex;
}

/** Fills the sort table with children in local order, leaving stored order as it is. */
export function selectChildren(parent: Node, matrix: Affine, useIndex: bool): void {
  const list = listOf(parent);
  const unsorted = useIndex || parent.has(layout.DISORDERED) || list.owedLength != 0;
  if (useIndex) {
    queryIndex(list, matrix);
    if (hasRareFlag(parent, layout.MAY_TIE)) sortEntriesByPosition();
  } else {
    fillEntries(list, list.length);
  }
  if (unsorted) sortEntriesByLocalOrder();
  tally(layout.SORTED, <i32>(entries.size / ENTRY_SIZE));
}

/** Whether its children are sorted among its parent's. A group never joins, because it is drawn as one item. */
export function joinsSort(node: Node): bool {
  return node.children != 0 && !node.has(layout.ANY_GROUP) && hasRareFlag(node, layout.JOINS_Y_SORT);
}

/** Sorts the selected children by y. False, leaving their order alone, if one joins the sort. */
export function sortSelectedByY(): bool {
  const end = entries.end;
  for (let entry = entries.data; entry < end; entry += ENTRY_SIZE) {
    if (inline.always(joinsSort(nodeAt(entry)))) return false;
    setFloatKey(entry, -nodeAt(entry).y);
  }
  sortByZThenY();
  return true;
}

export function sortByZThenY(): void {
  sortByFloatKey();
  sortBy(HIGH_KEY);
}

/**
 * Whether so much of a long list is awake or in view, as after zooming out, that reading it in order is quicker than
 * finding and sorting that part. A y-sort has to sort either way, so it keeps to the index for longer.
 */
function isWidelySeen(parent: Node, matrix: Affine): bool {
  const list = listOf(parent);
  if (list.count < LONG_LIST) return false;
  let seen = list.count - list.sleepers;
  tighten(quadtreeOf(list));
  for (let cell = quadtreeOf(list); changetype<usize>(cell);) {
    const inView = mayBeInView(matrix, cell.box);
    // An estimate will do, so small cells count whole.
    const looksInside =
      inView && cell.quadrants != 0 && cell.count > list.count / 128 && !view.contains(mapped);
    if (inView && !looksInside) seen += cell.count;
    cell = nextCell(cell, looksInside);
  }
  return seen > list.count / (parent.has(layout.Y_SORT) ? 2 : 4);
}

function queryIndex(list: List, matrix: Affine): void {
  tighten(quadtreeOf(list));
  chains.size = 0;
  queueChain(awakeChildrenOf(list).first, 0);
  for (let cell = quadtreeOf(list); changetype<usize>(cell);) {
    const inView = mayBeInView(matrix, cell.box);
    if (inView) queueChain(cell.first, view.contains(mapped) ? 0 : ON_THE_EDGE);
    cell = nextCell(cell, inView);
  }

  // Following all the chains a step at a time lets their waits for memory overlap.
  entries.size = 0;
  let rejected = 0;
  while (chains.size) {
    const end = chains.end;
    prefetchLinks(chains.data, end);
    let kept = chains.data;
    for (let link = kept; link < end; link += 4) {
      const edge = load<usize>(link) & ON_THE_EDGE;
      const child = changetype<Node>(load<usize>(link) - edge);
      store<usize>(kept, child.next.address | edge);
      kept += usize(child.next.exists) * 4;
      if (!edge || mayBeInView(matrix, boundsOf(child))) inline.always(pushLocalOrderEntry(child));
      else rejected++;
    }
    chains.size = kept - chains.data;
  }
  tally(layout.VISITED, rejected);
  tally(layout.CULLED, list.count - <u32>(entries.size / ENTRY_SIZE));
}

/** Reads each cache line that the query and the walk will want. The bounds are wanted only on the edge. */
function prefetchLinks(link: usize, end: usize): void {
  let sum = 0;
  for (; link < end; link += 4) {
    const edge = load<usize>(link) & ON_THE_EDGE;
    const child = changetype<Node>(load<usize>(link) - edge);
    sum += child.flags + child.localZ + load<i32>(child.address + edge * layout.BOUNDS);
  }
  store<i32>(prefetchSink, sum);
}

function queueChain(first: Node, edge: usize): void {
  if (first.exists) store<usize>(chains.push(4), first.address | edge);
}
