// Linking children into lists and out of them.
import * as layout from '../layout';
import { clearRareFlag } from '../memory/extras';
import { allocateZeroed, enlarge, release, roundToLine } from '../memory/heap';
import { Node, NONE } from '../memory/node';
import { List, listOf } from './list';
import { dropKeyIndexes, firstWithKey, indexKeys, isKeyShared, scanForKey } from './lookup';
import { closeHoles, payOwedSort } from './order';

const FIRST_LIST_SIZE: usize = 64;
const LIST_FLAGS = layout.DISORDERED | layout.HAS_NORMALIZED_CHILD | layout.NEEDS_LAYOUT;

/** Does all the allocating that appending one child needs. */
export function makeRoomForChild(parent: Node): List {
  let list = listOf(parent);
  if (!parent.children) {
    list = changetype<List>(allocateZeroed(FIRST_LIST_SIZE));
    list.capacity = <u32>(FIRST_LIST_SIZE - layout.LIST_ITEMS) / 4;
    list.nextArrival = 1;
    list.topZ = i32.MIN_VALUE;
  } else {
    if (list.length < list.capacity) return list;
    const size = roundToLine(list.byteSize + (list.byteSize >> 1));
    list = changetype<List>(enlarge(parent.children, list.byteSize, size));
    list.capacity = <u32>(size - layout.LIST_ITEMS) / 4;
  }
  parent.children = changetype<usize>(list);
  parent.clear(layout.CENTRED_LEAF);
  return list;
}

export function appendChild(parent: Node, child: Node): void {
  const list = listOf(parent);
  if (child.localZ < list.topZ) parent.raise(layout.DISORDERED);
  else list.topZ = child.localZ;
  list.nextArrival = max(list.nextArrival, child.arrival + 1);
  list.put(list.length++, child);
  list.count++;
  child.parent = parent;
  indexKeys(list, child);
  parent.clear(layout.SNAPSHOT_VALID);
}

/** The caller frees the list if this empties it. */
export function unlinkChild(child: Node): void {
  const list = listOf(child.parent);
  store<usize>(list.items + child.position * 4, 0);
  list.count--;
  child.parent.clear(layout.SNAPSHOT_VALID);
  child.parent = NONE;
  if (list.length > list.count * 2) closeHoles(list);
}

export function freeList(parent: Node): void {
  const list = listOf(parent);
  dropKeyIndexes(list);
  list.journal.free();
  release(parent.children, list.byteSize);
  parent.children = 0;
  parent.clear(LIST_FLAGS);
  clearRareFlag(parent, layout.MAY_TIE);
}

/** The list in stored order, for the host to read. 0 without children. */
export function storedChildren(parent: Node): usize {
  if (parent.children) payOwedSort(listOf(parent));
  return parent.children;
}

export function findChildByTag(parent: Node, tag: i32): Node {
  return findChild(parent, layout.TAG, tag);
}

export function findChildByNameHash(parent: Node, hash: i32): Node {
  return findChild(parent, layout.NAME_HASH, hash);
}

/** For when two names share a hash. */
export function nextWithSameNameHash(child: Node): Node {
  const hash = load<i32>(child.address, layout.NAME_HASH);
  return scanForKey(listOf(child.parent), layout.NAME_HASH, hash, child.position + 1);
}

/** Order matters only between children that share a key, so only then is a postponed sort carried out. */
function findChild(parent: Node, field: usize, key: i32): Node {
  if (!parent.children) return NONE;
  const list = listOf(parent);
  const child = firstWithKey(list, field, key);
  if (!child.exists || !list.owedLength || !isKeyShared(list, field, child)) return child;
  payOwedSort(list);
  return firstWithKey(list, field, key);
}
