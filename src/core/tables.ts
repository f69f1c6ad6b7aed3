// What the host keeps for each slot, indexed by the slot's id. Parking empties an entry, so nothing leaks here.
import { CHILDREN, ID, LIST_ITEMS, LIST_LENGTH, PLACE, SLOT_CAPACITY } from '../../assembly/layout.js';
import type { Address } from './exports.js';
import { core, heap, readInt } from './instance.js';
import type { RowCopy } from './rows.js';

/** A node, as far as slots are concerned. */
export interface Occupant {
  $at: Address;
  $placeAt: Address;
  $parked: Parked | null;
  $describe(): string;
}

/** What a node holds while it is out of these tables. */
export interface Parked {
  /** Its whole tree, parents first and siblings in stored order. Keeping any one node so keeps them all. */
  readonly tree: Occupant[];
  readonly parent: Occupant | null;
  readonly paint: object | undefined;
  /** A copy of its row, once that has been made. */
  values: RowCopy | null;
  /** For a large tree: what looks after its slots, and this node's place in `tree`. */
  readonly keeper: Keeper | null;
  readonly place: number;
}

/** Looks after slots whose nodes are out of the tables. */
export interface Keeper {
  /** Puts a node back in its slot. Returns false if the slots have been given up. */
  bringBack(node: Occupant): boolean;
  bringBackSlot(id: number): Occupant;
}

export const nodes: (Occupant | undefined)[] = [];

/** Kept apart from the nodes so that the render loop reads objects of one shape, whatever users subclass. */
export const paints: (object | undefined)[] = [];

/** Empty until a tree is shelved. */
export const keepers: (Keeper | undefined)[] = [];

export const slotCounts = {
  /** Slots that are taken, but whose nodes are not in the table. */
  shelved: 0,
  /** Steps of shelving, parking and restoring since the last frame began. */
  work: 0,
  /** Changes whenever a parked node gets a new address. */
  restored: 0,
};

export function nodeAt(address: Address): Occupant | null {
  if (!address) return null;
  const id = readInt(address + ID);
  return nodes[id] ?? keepers[id]!.bringBackSlot(id);
}

/** Appends a node's children to a list, in stored order. */
export function appendChildren(list: Occupant[], parent: Address): Occupant[] {
  if (!readInt(parent + CHILDREN)) return list;
  const children = core.storedChildren(parent);
  const end = children + LIST_ITEMS + readInt(children + LIST_LENGTH) * 4;
  // `nodeAt` is spelt out, as a change of scene runs this before V8 has optimised it. Nothing here grows memory.
  const { i32 } = heap;
  for (let item = children + LIST_ITEMS; item < end; item += 4) {
    const at = i32[item >> 2]!;
    if (at) list.push(nodes[i32[(at + ID) >> 2]!] ?? nodeAt(at)!);
  }
  return list;
}

export function enterTables(node: Occupant, at: Address, paint?: object): void {
  const id = readInt(at + ID);
  nodes[id] = node;
  paints[id] = paint;
  if (node.$parked?.values) slotCounts.restored = (slotCounts.restored + 1) & 0xfffffff;
  node.$at = at;
  node.$placeAt = readInt(at + PLACE);
}

/** Returns the address that the node had. */
export function leaveTables(node: Occupant): Address {
  const at = node.$at;
  const id = readInt(at + ID);
  nodes[id] = paints[id] = undefined;
  node.$at = node.$placeAt = 0;
  return at;
}

/** Makes sure that this many more nodes fit. */
export function reserveSlots(count: number): void {
  core.reserveSlots(count);
  // Writing far past an array's end would turn it into a dictionary.
  for (let id = nodes.length; id < readInt(SLOT_CAPACITY); id++) {
    nodes.push(undefined);
    paints.push(undefined);
  }
}
