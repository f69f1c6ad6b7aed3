// Checks the core's invariants, for tests. Each function returns the first broken one, or ''.
// The package's build defines FOR_PACKAGE, which leaves them out.
import * as layout from '../layout';
import { Chain } from '../memory/chain';
import { Node, NONE } from '../memory/node';
import { boundsOf, Cell, nextCell } from '../space/quadtree';
import { awakeChildrenOf, quadtreeOf } from '../space/sleep';
import { detachedTrees } from '../tree/detached';
import { List, listOf } from '../tree/list';
import { isCentred, isUprightLeaf } from './plain-sprites';

/** Checks one live node and its child list. */
export function validateNode(node: Node): string {
  if (isDefined(FOR_PACKAGE)) return '';
  if (node.has(layout.ASLEEP) && node.has(layout.TOUCHED)) return 'asleep but touched';
  const isReadyToMove = (node.flags & (layout.TOUCHED | layout.NORMALIZED)) == layout.TOUCHED;
  if (load<i32>(node.place, layout.PLACE_MOVING) && !isReadyToMove) return 'a move would go unnoticed';
  if (node.has(layout.CENTRED_LEAF) && !(isUprightLeaf(node) && isCentred(node))) return 'not a centred leaf';
  if (!node.parent.exists) {
    if (node.has(layout.ASLEEP)) return 'a root is asleep';
    if (node.chain && node.chain != changetype<usize>(detachedTrees)) return 'a root is indexed';
  } else if (listOf(node.parent).at(node.position).address != node.address) {
    return 'not at its position';
  }
  if (!node.children) return node.has(layout.DISORDERED | layout.NEEDS_LAYOUT) ? 'flags for no list' : '';
  const fault = validateList(node, listOf(node));
  return fault.length || !listOf(node).spatialIndex ? fault : validateIndex(listOf(node));
}

export function validateDetachedTrees(): string {
  if (isDefined(FOR_PACKAGE)) return '';
  return isSound(detachedTrees) ? '' : 'broken chain of detached trees';
}

function validateList(parent: Node, list: List): string {
  const sorted = !parent.has(layout.DISORDERED) && !list.owedLength;
  let count: u32 = 0;
  let sleepers: u32 = 0;
  let previous = NONE;
  for (let child = list.from(0); child.exists; child = list.from(child.position + 1)) {
    if (child.parent.address != parent.address) return 'a child has another parent';
    if (child.localZ > list.topZ || child.arrival >= list.nextArrival) return 'a key is past its bound';
    if (sorted && previous.exists && comesBefore(child, previous)) return 'unsorted but not flagged';
    if (child.chain && !list.spatialIndex) return 'chained without an index';
    if (++count > list.count) break;
    sleepers += u32(child.has(layout.ASLEEP));
    previous = child;
  }
  if (!count || count != list.count || sleepers != list.sleepers) return 'wrong counts';
  if (list.length > list.capacity || list.length > count * 2) return 'wrong length';
  if (parent.has(layout.ASLEEP) && !parent.has(layout.HIDDEN)) {
    if (sleepers < count || parent.has(layout.DISORDERED | layout.NEEDS_LAYOUT))
      return 'asleep with work to do';
  }
  return '';
}

function validateIndex(list: List): string {
  const awake = awakeChildrenOf(list);
  if (!isSound(awake) || awake.count != list.count - list.sleepers) return 'broken chain of awake children';
  let filed: u32 = 0;
  for (let child = list.from(0); child.exists; child = list.from(child.position + 1)) {
    if (!child.has(layout.ASLEEP) || boundsOf(child).isEmpty) continue;
    if (!child.chain || !changetype<Cell>(child.chain).box.contains(boundsOf(child)))
      return 'outside its cell';
    filed++;
  }
  if (filed != quadtreeOf(list).count) return 'wrong quadtree count';
  for (let cell = quadtreeOf(list); changetype<usize>(cell); cell = nextCell(cell, true)) {
    if (!cell.quadrants && !isSound(cell)) return 'broken leaf';
    if (cell.parent && !changetype<Cell>(cell.parent).box.contains(cell.box))
      return 'a cell is outside its parent';
  }
  return '';
}

function comesBefore(a: Node, b: Node): bool {
  return a.localZ < b.localZ || (a.localZ == b.localZ && a.arrival < b.arrival);
}

function isSound(chain: Chain): bool {
  let count: u32 = 0;
  let previous = NONE;
  for (let node = chain.first; node.exists && count <= chain.count; node = node.next) {
    if (node.chain != changetype<usize>(chain) || node.previous.address != previous.address) return false;
    previous = node;
    count++;
  }
  return count == chain.count && chain.last.address == previous.address;
}
