// Letting go of a tree that is too large to park in one go. Its nodes leave the tables a few at a time, and its rows
// stay in the core. If the game has forgotten it, the collector takes the nodes and the slots are freed. If not, each
// node that is used comes back in constant time, and the rest follow.
import { CHILDREN, ID, LIST_ITEMS, LIST_LENGTH } from '../../assembly/layout.js';
import type { Address } from './exports.js';
import { core, readInt } from './instance.js';
import { copyOut } from './rows.js';
import * as tables from './tables.js';
import type { Keeper, Occupant } from './tables.js';

/** Nodes are leaving the tables, parents first. Editing a child list brings its parent back, which ends this phase. */
const FILLING = 0;
/** Only the game holds the nodes, if anything does. */
const RESTING = 1;
/** A node was used, so the rest are going back. */
const EMPTYING = 2;
/** Too many slots were resting, so the rows are being copied into the nodes. */
const PARKING = 3;
/** The nodes are parked or collected, and the slots are being freed. */
const FREEING = 4;

/** The collector may be slow to come, so resting trees hold at most twice the slots of the largest, and this many. */
const SPARE_RESTING_SLOTS = 4096;

/** Shelved trees with work to do, in the order that they take turns. */
const busy: ShelvedTree[] = [];
/** Largest first. */
const resting: ShelvedTree[] = [];
/** For each shelved slot, its node's place in the tree. */
const places: number[] = [];

const collector = /* @__PURE__ */ new FinalizationRegistry<ShelvedTree>((shelf) => shelf.giveUpSlots());

export class ShelvedTree implements Keeper {
  phase = FILLING;
  /** Held only while there is work to do on it. */
  private tree: Occupant[] | undefined = [];
  private weakTree: WeakRef<Occupant[]> | undefined;
  private addresses: Address[] = [];
  /** The node that this phase has reached and, while filling, the position in its child list. */
  private next = 0;
  private nextChild = 0;

  constructor(root: Occupant) {
    core.queueTree(root.$at, 0);
    this.take(root, null);
    busy.push(this);
  }

  bringBack(node: Occupant): boolean {
    if (this.phase === FREEING) return false;
    const { tree, paint, place } = node.$parked!;
    if (this.phase !== EMPTYING) {
      this.tree = tree;
      this.begin(EMPTYING);
      core.queueTree(this.addresses[0]!, 1);
    }
    tables.enterTables(node, this.release(place), paint);
    node.$parked = null;
    return true;
  }

  bringBackSlot(id: number): Occupant {
    const node = this.tree![places[id]!]!;
    this.bringBack(node);
    return node;
  }

  giveUpSlots(): void {
    if (this.phase !== RESTING) return;
    this.tree = this.weakTree!.deref();
    this.begin(this.tree ? PARKING : FREEING);
  }

  /** Deals with one node, or ends a phase. */
  step(): void {
    const { phase, next, addresses } = this;
    const node = this.tree?.[next];
    if (next === addresses.length) return this.endPhase();
    if (phase === FILLING) return this.takeChildOf(node!, addresses[next]!);
    this.next++;
    if (phase === FREEING) core.freeNode(this.release(next));
    else if (phase === PARKING) node!.$parked!.values = copyOut(addresses[next]!);
    else if (node!.$parked?.keeper === this) this.bringBack(node!);
  }

  private takeChildOf(parent: Occupant, at: Address): void {
    const list = readInt(at + CHILDREN) && core.storedChildren(at);
    if (list && this.nextChild < readInt(list + LIST_LENGTH)) {
      const child = tables.nodeAt(readInt(list + LIST_ITEMS + this.nextChild++ * 4));
      if (child) this.take(child, parent);
    } else {
      this.next++;
      this.nextChild = 0;
    }
  }

  private take(node: Occupant, parent: Occupant | null): void {
    const tree = this.tree!;
    const id = readInt(node.$at + ID);
    if (id >= places.length) places.length = tables.keepers.length = tables.nodes.length;
    const place = (places[id] = tree.push(node) - 1);
    node.$parked = { tree, parent, paint: tables.paints[id], values: null, keeper: this, place };
    tables.keepers[id] = this;
    tables.slotCounts.shelved++;
    this.addresses.push(tables.leaveTables(node));
  }

  private release(place: number): Address {
    const at = this.addresses[place]!;
    tables.keepers[readInt(at + ID)] = undefined;
    tables.slotCounts.shelved--;
    return at;
  }

  private begin(phase: number): void {
    if (this.phase === RESTING) busy.push(...resting.splice(resting.indexOf(this), 1));
    this.phase = phase;
    this.next = 0;
  }

  private endPhase(): void {
    const { phase, tree } = this;
    this.tree = undefined;
    if (phase === PARKING) return this.begin(FREEING);
    busy.shift();
    if (phase === FILLING) this.rest(tree!);
    else this.addresses = [];
  }

  private rest(tree: Occupant[]): void {
    this.phase = RESTING;
    this.weakTree = new WeakRef(tree);
    collector.register(tree, this);
    resting.unshift(this);
    resting.sort((a, b) => b.addresses.length - a.addresses.length);
    // The smallest are parked, as they are the quickest to restore.
    let room = resting[0]!.addresses.length * 2 + SPARE_RESTING_SLOTS;
    for (const shelf of resting.filter(({ addresses }) => (room -= addresses.length) < 0))
      shelf.giveUpSlots();
  }
}

/** Does one step of work. Returns false if there is none. */
export function stepShelves(): boolean {
  if (!busy.length) return false;
  tables.slotCounts.work++;
  busy[0]!.step();
  return true;
}

/** Whether some tree has come back only in part. */
export function isAnyReturning(): boolean {
  return busy.some(isReturning);
}

function isReturning(shelf: ShelvedTree): boolean {
  return shelf.phase === EMPTYING;
}

/** Starts to park the smallest resting tree. Returns false if there is none. */
export function evictShelf(): boolean {
  const shelf = resting.at(-1);
  shelf?.giveUpSlots();
  return shelf !== undefined;
}
