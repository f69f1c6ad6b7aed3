// The roots of trees that are off stage, oldest first. The host parks these when it needs their slots.
import { FRAME_NUMBER } from '../layout';
import { Chain, unchain } from '../memory/chain';
import { Node, NONE } from '../memory/node';

/** A program that never draws cannot age its trees, so past this many the oldest counts as old. */
const MOST_YOUNG_TREES: u32 = 1 << 18;

/** How far `noteGrowth` looks for a root, so that building a deep chain stays linear. */
const LONGEST_CLIMB = 8;

export const detachedTrees = changetype<Chain>(memory.data(offsetof<Chain>(), 4));

export function markDetached(root: Node): void {
  unchain(root);
  root.position = load<u32>(FRAME_NUMBER);
  detachedTrees.append(root);
}

/** The tree that has been off stage longest, if that is at least this many frames. */
export function oldestTree(frames: u32): Node {
  const oldest = detachedTrees.first;
  if (!oldest.exists || detachedTrees.count > MOST_YOUNG_TREES) return oldest;
  return load<u32>(FRAME_NUMBER) - oldest.position >= frames ? oldest : NONE;
}

/** Sends the tree that holds this node to the back of the queue, if it is queued. Returns its root. */
export function renewTree(node: Node): Node {
  while (node.parent.exists) node = node.parent;
  if (node.chain) markDetached(node);
  return node;
}

/** A tree that is gaining children is in use, so its time off stage starts again. */
export function noteGrowth(node: Node): void {
  for (let climbed = 0; node.parent.exists; node = node.parent) if (++climbed > LONGEST_CLIMB) return;
  if (node.chain && node.position != load<u32>(FRAME_NUMBER)) markDetached(node);
}

/** Puts the root of a tree that is off stage at the back of the queue, or takes it out. */
export function queueTree(root: Node, queued: bool): void {
  if (queued) markDetached(root);
  else unchain(root);
}
