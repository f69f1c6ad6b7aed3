// Who holds a slot. The table of nodes keeps every slot's node alive, so a forgotten tree could never be collected.
// So a tree that has been off stage for a while, or whose slots are wanted, is parked: copied into its own JavaScript
// objects, its slots freed. The collector then owns it, and the next use restores it. A large tree is shelved instead.
import * as layout from '../../assembly/layout.js';
import { fail } from '../checks.js';
import type { Address } from './exports.js';
import { core, readInt, startCore, writeInt } from './instance.js';
import { copyIn, copyOut } from './rows.js';
import { evictShelf, isAnyReturning, ShelvedTree, stepShelves } from './shelf.js';
import {
  appendChildren,
  enterTables,
  leaveTables,
  nodeAt,
  paints,
  reserveSlots,
  slotCounts,
} from './tables.js';
import type { Occupant } from './tables.js';

/** A new node may take the slots of a tree that has missed one frame. */
const FRAMES_BEFORE_NEW = 1;
/** A restored one waits longer, or two trees used on alternate frames would keep displacing each other. */
const FRAMES_BEFORE_RESTORED = 60;
/** After this long a tree is let go even if nothing wants its slots, as it may hold textures. */
const FRAMES_BEFORE_UNWANTED = 180;

/** The most nodes that are parked in one go. */
const SMALL_TREE = 256;

/** A frame's steps of housekeeping: this many, and one for each 128 nodes, so that any backlog clears in seconds. */
const LEAST_STEPS = 2048;
/** Each new node pays for more steps than freeing one takes, so that no rate of building outruns housekeeping. */
const STEPS_FOR_NEW_NODE = 12;
/** Parking a node at once does the work of this many steps. */
const STEPS_TO_PARK = 4;

/** A sweep lets go of every tree that is off stage as it begins, once a quarter more slots are taken, and this many. */
const SLOTS_BETWEEN_SWEEPS = 16_384;

/** A sweep also begins once new textures have this many pixels, as forgotten trees may hold the ones they replace. */
const PIXELS_BETWEEN_SWEEPS = 1 << 22;
/** What the smallest texture counts as. */
const LEAST_PIXELS = 1 << 18;

let newPixels = 0;
let newNodes = 0;
let nextSweepAt = SLOTS_BETWEEN_SWEEPS;
/** How old the youngest tree of the sweep under way is, in frames. 0 between sweeps. */
let sweepAge = 0;

/** The node's address, restoring it if it is parked. Throws if it is destroyed. */
export function addressOf(node: Occupant): Address {
  return node.$at || restore(node);
}

export function claimSlot(node: Occupant): void {
  startCore();
  makeRoom(node, 1, FRAMES_BEFORE_NEW);
  enterTables(node, core.createNode());
  newNodes++;
}

/** The caller vacates the rest of the node's tree too. */
export function vacateSlot(node: Occupant): void {
  core.freeNode(leaveTables(node));
}

/** Brings two nodes in at once, where restoring one might otherwise park the other. */
export function restoreBoth(one: Occupant, other: Occupant): void {
  if (one.$at && other.$at) return;
  const first = other.$at ? other : one;
  const second = first === one ? other : one;
  addressOf(first);
  if (second.$at || second.$parked?.keeper?.bringBack(second)) return;
  // Make the first tree the youngest, so that it is not parked for room. `nodeAt` also stops it being shelved.
  nodeAt(core.renewTree(first.$at));
  addressOf(second);
  if (!first.$at) refuse(first);
}

/** Keeps a tree that is off stage from being parked, or stops doing so. Only for one that is held anyway. */
export function setPinned(root: Occupant, pinned: boolean): void {
  core.queueTree(addressOf(root), +!pinned);
}

/** Parents come before their children. */
export function subtreeOf(top: Occupant): Occupant[] {
  const tree = [top];
  for (let i = 0; i < tree.length; i++) appendChildren(tree, addressOf(tree[i]!));
  return tree;
}

/** Puts a node's whole subtree in the tables, for code that reads them directly, as drawing does. */
export function bringInSubtree(top: Occupant): void {
  addressOf(top);
  if (isAnyReturning()) subtreeOf(top);
}

/** Counts a frame, and does its slice of housekeeping. */
export function beginFrame(): void {
  writeInt(layout.FRAME_NUMBER, readInt(layout.FRAME_NUMBER) + 1);
  const steps = LEAST_STEPS + (readInt(layout.LIVE_NODES) >> 7) + newNodes * STEPS_FOR_NEW_NODE;
  newNodes = slotCounts.work = 0;
  // Large trees give their slots up slowly. If they waited until none was free, memory would grow each time.
  if (sweepAge) sweepAge++;
  else if (readInt(layout.LIVE_NODES) > nextSweepAt || newPixels >= PIXELS_BETWEEN_SWEEPS) {
    sweepAge = FRAMES_BEFORE_NEW + 1;
    newPixels = 0;
  }
  const age = Math.min(sweepAge || FRAMES_BEFORE_UNWANTED, FRAMES_BEFORE_UNWANTED);
  while (slotCounts.work < steps) {
    if (stepShelves() || parkOldest(age)) continue;
    const limit = Math.floor(readInt(layout.LIVE_NODES) * 1.25) + SLOTS_BETWEEN_SWEEPS;
    if (sweepAge || limit < nextSweepAt) nextSweepAt = limit;
    sweepAge = 0;
    return;
  }
}

export function noteNewTexture(pixels: number): void {
  newPixels += Math.max(pixels, LEAST_PIXELS);
}

/** Lets go of every tree that is off stage now, for when no later frame may come to do it. */
export function letGoOfAll(): void {
  while (stepShelves() || parkOldest(0));
}

/** For tests of restoring. */
export function parkAll(): void {
  startCore();
  while (parkAny());
}

function makeRoom(node: Occupant, count: number, frames: number): void {
  while (readInt(layout.LIVE_NODES) + count > readInt(layout.SLOT_CAPACITY)) {
    if (parkOldest(frames)) continue;
    // Forgotten nodes never count against a limit, however young they are.
    if (readInt(layout.LIVE_NODES) + count > layout.NODE_LIMIT) {
      if (!parkAny()) refuse(node);
      continue;
    }
    try {
      reserveSlots(count);
    } catch (error) {
      if (!parkAny()) throw error;
    }
  }
}

function refuse(node: Occupant): never {
  fail(
    'NODE_LIMIT',
    node,
    `no more than ${layout.NODE_LIMIT} nodes can be in use at once. Remove some first.`,
  );
}

/** One step towards freeing every slot that is off stage. Returns false when there is none left. */
function parkAny(): boolean {
  return stepShelves() || evictShelf() || parkOldest(0);
}

function parkOldest(frames: number): boolean {
  const root = nodeAt(core.oldestTree(frames));
  if (!root) return false;
  const tree = [root];
  for (const { $at: at } of tree) {
    const list = readInt(at + layout.CHILDREN);
    slotCounts.work += STEPS_TO_PARK;
    if (list && tree.length + readInt(list + layout.LIST_COUNT) > SMALL_TREE) {
      new ShelvedTree(root);
      return true;
    }
    appendChildren(tree, at);
  }
  for (const node of tree) {
    const at = node.$at;
    const parent = nodeAt(readInt(at + layout.PARENT));
    const paint = paints[readInt(at + layout.ID)];
    node.$parked = { tree, parent, paint, values: copyOut(at), keeper: null, place: 0 };
  }
  for (const node of tree) vacateSlot(node);
  return true;
}

function restore(node: Occupant): Address {
  if (!node.$parked) fail('DESTROYED', node, 'it has been destroyed. To use a node again, only remove it.');
  const { tree, keeper } = node.$parked;
  if (keeper?.bringBack(node)) return node.$at;
  makeRoom(node, tree.length, FRAMES_BEFORE_RESTORED);
  try {
    for (const member of tree) {
      const { parent, paint, values } = member.$parked!;
      enterTables(member, core.createNode(), paint);
      copyIn(member.$at, values!);
      if (parent) core.reattach(parent.$at, member.$at);
    }
  } catch (error) {
    for (const member of tree) if (member.$at) vacateSlot(member);
    throw error;
  }
  for (const member of tree) member.$parked = null;
  slotCounts.work += tree.length * STEPS_TO_PARK;
  return node.$at;
}
