// Structural edits, whole: the change to the tree, and what it means for culling.
// The host has already checked each one's arguments.
import * as layout from '../layout';
import { unchain } from '../memory/chain';
import { Node } from '../memory/node';
import { freeSlot, takeSlot } from '../memory/slots';
import { appendChild, freeList, makeRoomForChild, unlinkChild } from '../tree/children';
import { markDetached, noteGrowth } from '../tree/detached';
import { freeRun, joinRun, leaveRun, mark, spoilRun } from '../tree/kept-run';
import { listOf } from '../tree/list';
import { assignArrival, prepareArrival, renewArrival } from '../tree/order';
import { requestLayout } from './normalized';
import { forgetPicture } from './settle';
import { awakeChildrenOf, forgetChild, freeIndex, wake } from './sleep';

export function createNode(): Node {
  const node = takeSlot();
  store<u32>(node.address, 0xffffff, layout.FLASH);
  markDetached(node);
  return node;
}

/** Frees one node of a detached tree. The caller frees all the others too, in any order. */
export function freeNode(node: Node): void {
  if (!node.parent.exists) unchain(node);
  if (node.children) dropChildren(node);
  freeSlot(node);
}

export function attach(parent: Node, child: Node, localZ: i32): void {
  if (parent.children) prepareArrival(listOf(parent));
  child.arrival = makeRoomForChild(parent).nextArrival;
  child.localZ = localZ;
  link(parent, child);
  noteGrowth(parent);
}

/** Attaches a child that is back from parking, with the keys that it had. */
export function reattach(parent: Node, child: Node): void {
  makeRoomForChild(parent);
  link(parent, child);
}

export function detach(child: Node): void {
  const parent = child.parent;
  forgetChild(child);
  leaveRun(child);
  unlinkChild(child);
  if (!listOf(parent).count) {
    dropChildren(parent);
    mark(parent, layout.CHANGED);
  }
  markDetached(child);
  childrenChanged(parent);
}

export function reorder(child: Node, localZ: i32): void {
  if (!child.parent.exists) {
    child.localZ = localZ;
    return;
  }
  inline.always(renewArrival(child, localZ));
  spoilRun(child.parent);
  childrenChanged(child.parent);
}

export function setArrival(child: Node, arrival: u32): void {
  if (!child.parent.exists) {
    child.arrival = arrival;
    return;
  }
  assignArrival(child, arrival);
  spoilRun(child.parent);
  childrenChanged(child.parent);
}

function link(parent: Node, child: Node): void {
  unchain(child);
  if (!listOf(parent).count) mark(parent, layout.CHANGED);
  appendChild(parent, child);
  joinRun(child);
  const list = listOf(parent);
  if (list.spatialIndex) awakeChildrenOf(list).append(child);
  if (child.has(layout.NORMALIZED)) requestLayout(parent, true);
  childrenChanged(parent);
}

function childrenChanged(parent: Node): void {
  if (parent.has(layout.ASLEEP)) wake(parent);
  if (parent.has(layout.CACHES)) forgetPicture(parent);
}

function dropChildren(parent: Node): void {
  freeRun(parent);
  freeIndex(listOf(parent));
  freeList(parent);
}
