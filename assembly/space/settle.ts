// Settling puts everything below a node to sleep, in view or not. That gives the subtree's bounds, and since any
// change wakes a node and its ancestors, it is also how a cached node learns that its picture is out of date.
import * as layout from '../layout';
import { extrasOf } from '../memory/extras';
import { Node, NONE } from '../memory/node';
import { listOf } from '../tree/list';
import { sortChildren } from '../tree/order';
import { layOutChildren } from './normalized';
import { awakeChildrenOf, contents, indexIfWide, measureContents, putToSleep } from './sleep';

/** A cached node's own flags that show in its picture. */
const PICTURED_FLAGS =
  layout.PAINTS |
  layout.PAINTS_CUSTOM |
  layout.CLIPS |
  layout.FLIPPED_X |
  layout.FLIPPED_Y |
  layout.Y_SORT |
  layout.CASCADES_COLOR;

/** Stands in for the bounds of a subtree that is too large to have any. */
const FAR = 1e150;

let lastPictureStamp = 0;

export function forgetPicture(node: Node): void {
  extrasOf(node).pictureStamp = 0;
}

/** Settles a subtree, at the cost of what has changed in it, and answers at BOX_RESULT in its own space. */
export function measureSubtree(top: Node): void {
  settle(top);
  if (!measureContents(top)) contents.include(f64x2.splat(-FAR), f64x2.splat(FAR));
}

export function settle(top: Node): void {
  let parent = top;
  let node = open(top);
  while (node.exists || parent.address != top.address) {
    if (!node.exists) {
      node = parent;
      parent = node.parent;
    } else if (!node.has(layout.HIDDEN)) {
      const first = open(node);
      if (first.exists) {
        parent = node;
        node = first;
        continue;
      }
    }
    const next = listOf(parent).spatialIndex ? node.next : firstAwakeFrom(parent, node.position + 1);
    putToSleep(node);
    node = next;
  }
}

/** Does what a frame would on entering a node, and returns its first child that is awake. */
function open(node: Node): Node {
  let first = NONE;
  if (node.children) {
    const list = listOf(node);
    if (node.has(layout.NEEDS_LAYOUT)) layOutChildren(node);
    sortChildren(node);
    indexIfWide(list);
    if (list.sleepers < list.count)
      first = list.spatialIndex ? awakeChildrenOf(list).first : firstAwakeFrom(node, 0);
  }
  if (node.has(layout.CACHES)) checkPicture(node, first.exists);
  return first;
}

function firstAwakeFrom(parent: Node, position: u32): Node {
  let child = listOf(parent).from(position);
  while (child.exists && child.has(layout.ASLEEP)) child = listOf(parent).from(child.position + 1);
  return child;
}

function checkPicture(node: Node, changedBelow: bool): void {
  const extras = extrasOf(node);
  const flags = node.flags & PICTURED_FLAGS;
  const isCurrent =
    !changedBelow &&
    extras.pictureStamp != 0 &&
    extras.picturedFlags == flags &&
    extras.picturedStamp == node.stamp &&
    extras.picturedWidth == node.width &&
    extras.picturedHeight == node.height;
  if (isCurrent) return;
  // Odd, so never 0.
  extras.pictureStamp = (lastPictureStamp += 2) | 1;
  extras.picturedFlags = flags;
  extras.picturedStamp = node.stamp;
  extras.picturedWidth = node.width;
  extras.picturedHeight = node.height;
}
