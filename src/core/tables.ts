// What the host keeps for each slot, indexed by the slot's id. Parking empties an entry, so nothing leaks here.
import { ID, SLOT_CAPACITY } from '../../assembly/layout.js';
import type { Node } from '../scene/node.js';
import type { Paint } from '../scene/paint.js';
import type { Address } from './exports.js';
import { core, readInt } from './instance.js';

export const nodes: (Node | undefined)[] = [];

/** Kept apart from the nodes so that the render loop reads objects of one shape, whatever users subclass. */
export const paints: (Paint | undefined)[] = [];

export const slotCounts = {
  /** Slots that are taken, but whose nodes are not in the table. */
  shelved: 0,
};

export function nodeAt(address: Address): Node | null {
  return address ? nodes[readInt(address + ID)]! : null;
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
