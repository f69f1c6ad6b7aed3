// Who holds a slot. The table of nodes keeps every slot's node alive, so a forgotten tree could never be
// collected. Instead, when slots run short, the tree that has been off stage longest is parked: copied into its
// own JavaScript objects, its slots freed. The collector then owns it, and the next use restores it.
import * as layout from '../../assembly/layout.js';
import { fail } from '../checks.js';
import type { Address } from './exports.js';
import { core, readInt, startCore, writeInt } from './instance.js';
import { nodeAt, nodes, paints, reserveSlots } from './tables.js';
import type { NodeHandle } from '../scene/handle.js';
import type { Node } from '../scene/node.js';
import type { Paint } from '../scene/paint.js';

export interface Parked {
  /** The whole tree, parents first and siblings in stored order. */
  tree: Node[];
  parent: Node | null;
  paint: Paint | undefined;
  /** The kept words, then the extras if it has any. */
  values: number[];
}

/** What describes the slot and its place in the core, and not the node. Every other word is kept. */
// prettier-ignore
const LINKS = [
  layout.ID, layout.CHILDREN, layout.PARENT, layout.POSITION, layout.NEXT, layout.PREVIOUS, layout.CHAIN, layout.EXTRAS,
];
const KEPT_WORDS = Array.from({ length: layout.NODE_SIZE / 4 }, (_, word) => word * 4).filter(
  (field) => !LINKS.includes(field),
);

/** A new node may take the slots of a tree that has missed one frame. */
const FRAMES_BEFORE_NEW = 1;
/** A restored one waits longer, or two trees used on alternate frames would keep displacing each other. */
const FRAMES_BEFORE_RESTORED = 60;

/** The node's address, restoring it if it is parked. Throws if it is destroyed. */
export function addressOf(node: NodeHandle): Address {
  return node.$at || restore(node);
}

export function claimSlot(node: NodeHandle): void {
  startCore();
  makeRoom(node, 1, FRAMES_BEFORE_NEW);
  occupySlot(node);
}

/** Brings two nodes in at once, where restoring one might otherwise park the other. */
export function restoreBoth(one: NodeHandle, other: NodeHandle): void {
  if (one.$at && other.$at) return;
  const first = other.$at ? other : one;
  core.renewTree(addressOf(first));
  addressOf(first === one ? other : one);
  if (!first.$at) refuse(first);
}

/** Appends a node's children to a list, in stored order. */
export function appendChildren(list: Node[], parent: Address): Node[] {
  if (!readInt(parent + layout.CHILDREN)) return list;
  const children = core.storedChildren(parent);
  const end = children + layout.LIST_ITEMS + readInt(children + layout.LIST_LENGTH) * 4;
  for (let item = children + layout.LIST_ITEMS; item < end; item += 4) {
    const child = nodeAt(readInt(item));
    if (child) list.push(child);
  }
  return list;
}

/** Parents come before their children. */
export function subtreeOf(top: Node): Node[] {
  const tree = [top];
  for (let i = 0; i < tree.length; i++) appendChildren(tree, addressOf(tree[i]!));
  return tree;
}

/** The caller vacates the rest of the node's tree too. */
export function vacateSlot(node: NodeHandle): void {
  const id = readInt(node.$at + layout.ID);
  nodes[id] = paints[id] = undefined;
  core.freeNode(node.$at);
  node.$at = 0;
}

/** For tests. */
export function parkAll(): void {
  startCore();
  while (parkOldest(0));
}

function occupySlot(node: NodeHandle): void {
  node.$at = core.createNode();
  nodes[readInt(node.$at + layout.ID)] = node as Node;
}

function makeRoom(node: NodeHandle, count: number, frames: number): void {
  while (readInt(layout.LIVE_NODES) + count > readInt(layout.SLOT_CAPACITY)) {
    if (parkOldest(frames)) continue;
    // Forgotten nodes never count against a limit, however young they are.
    if (readInt(layout.LIVE_NODES) + count > layout.NODE_LIMIT) {
      if (!parkOldest(0)) refuse(node);
      continue;
    }
    try {
      reserveSlots(count);
    } catch (error) {
      if (!parkOldest(0)) throw error;
    }
  }
}

function refuse(node: NodeHandle): never {
  fail(
    'NODE_LIMIT',
    node,
    `no more than ${layout.NODE_LIMIT} nodes can be in use at once. Remove some first.`,
  );
}

function parkOldest(frames: number): boolean {
  const root = nodeAt(core.oldestTree(frames));
  if (!root) return false;
  const tree = subtreeOf(root);
  for (const node of tree) node.$parked = copyOut(node.$at, tree);
  for (const node of tree) vacateSlot(node);
  return true;
}

function copyOut(at: Address, tree: Node[]): Parked {
  const values = KEPT_WORDS.map((field) => readInt(at + field));
  const extras = readInt(at + layout.EXTRAS);
  if (extras)
    for (let offset = 0; offset < layout.EXTRAS_SIZE; offset += 4) values.push(readInt(extras + offset));
  return {
    tree,
    parent: nodeAt(readInt(at + layout.PARENT)),
    paint: paints[readInt(at + layout.ID)],
    values,
  };
}

function copyIn(at: Address, { parent, paint, values }: Parked): void {
  let next = 0;
  for (const field of KEPT_WORDS) writeInt(at + field, values[next++]!);
  writeInt(at + layout.FLAGS, readInt(at + layout.FLAGS) & ~layout.CACHE_FLAGS);
  for (let offset = 0; next < values.length; offset += 4)
    writeInt(core.ensureExtras(at) + offset, values[next++]!);
  paints[readInt(at + layout.ID)] = paint;
  if (parent) core.reattach(parent.$at, at);
}

function restore(node: NodeHandle): Address {
  if (!node.$parked) fail('DESTROYED', node, 'it has been destroyed. To use a node again, only remove it.');
  const { tree } = node.$parked;
  makeRoom(node, tree.length, FRAMES_BEFORE_RESTORED);
  try {
    for (const member of tree) {
      occupySlot(member);
      copyIn(member.$at, member.$parked!);
    }
  } catch (error) {
    for (const member of tree) if (member.$at) vacateSlot(member);
    throw error;
  }
  for (const member of tree) member.$parked = null;
  return node.$at;
}
