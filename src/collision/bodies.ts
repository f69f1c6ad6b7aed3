// A set's members, and keeping their copy in the WASM module up to date. Edits only take notes; a query catches up.
import { BODY_NODE } from '../../assembly/collision/layout.js';
import { CHILDREN, FRAME_NUMBER, ID, PARENT } from '../../assembly/layout.js';
import type { Address } from '../core/exports.js';
import { core, readInt } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import { keepers, slotCounts } from '../core/tables.js';
import { DESTROYED } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import { nodes as nodesById } from '../scene/occupants.js';
import { LOG_SIZE, moveLog, touchLog } from '../scene/tracking.js';
import { kernels, startKernels } from './kernels.js';
import { Lease } from './lease.js';
import type { Member } from './member.js';
import { trackedSubtree, watchSpace, type SpaceWatcher } from './spaces.js';

/** Refitting one body costs about as much as this many do when all are refitted. */
const BODIES_FOR_ONE = 16;

export class Bodies implements SpaceWatcher {
  readonly space: Node;
  /** Every member, whether or not its node is in the space now. */
  readonly known = new WeakMap<Node, Member>();
  /** Those in the space, oldest first, with null where one has left. One that comes back gets a new index. */
  members: (Member | null)[] = [];
  /** The same, so that visiting a result reads no member. */
  nodes: (Node | null)[] = [];
  /** How many queries are handing out results. Until they end, no index changes. */
  readers = 0;
  private count = 0;
  private readonly lease = new Lease(this);
  /** How many bodies the tree has room for: 0 when it has to be made anew. */
  private capacity = 0;
  /** How many of `members` the tree has been given. */
  private written = 0;
  private restored = 0;
  /** Whether the tree's boxes were right when the logs had these counts, and in this frame. */
  private isFitted = false;
  private moves = 0;
  private touches = 0;
  private frame = 0;
  /** A frame moves nodes with normalised positions, and logs nothing. */
  private movesWithFrames = 0;

  constructor(space: Node) {
    startKernels();
    this.space = space;
    watchSpace(space, this);
  }

  get size(): number {
    this.leaveDestroyedSpace();
    return this.count;
  }

  /** Null if it has stopped colliding. */
  nodeAt(index: number): Node | null {
    return this.space.$life & DESTROYED ? null : this.nodes[index]!;
  }

  noteCrossing(node: Node, isInside: boolean): void {
    const member = this.known.get(node);
    if (!member) return;
    this.leave(member);
    if (!isInside) return;
    member.index = this.members.push(member) - 1;
    this.nodes.push(node);
    this.count++;
  }

  /** Gives the tree every body, and returns it. */
  private write(): Address {
    this.lease.noteUse();
    if (!this.lease.tree) this.capacity = this.written = 0;
    this.leaveDestroyedSpace();
    const space = this.count && addressOf(this.space);
    if (this.restored !== slotCounts.restored && this.hasNewAddresses()) this.capacity = 0;
    this.restored = slotCounts.restored;
    if (this.members.length >= this.capacity || this.isMostlyGaps()) this.renewTree();
    const { members } = this;
    const { tree } = this.lease;
    kernels.setSpace(tree, space);
    if ((members.length - this.written) * BODIES_FOR_ONE > this.count) this.isFitted = false;
    for (; this.written < members.length; this.written++) {
      const member = members[this.written];
      const body = kernels.openBody(tree, this.written);
      if (!member) continue;
      member.writeTo(body, readInt(addressOf(member.node) + PARENT) !== space);
      if (this.isFitted) this.movesWithFrames |= kernels.refitBody(tree, this.written);
    }
    return tree;
  }

  /** The tree, ready to be searched. */
  fitted(): Address {
    const tree = this.write();
    const frame = readInt(FRAME_NUMBER);
    const onlyMoved =
      this.isFitted && !(this.movesWithFrames && frame !== this.frame) && this.replay(touchLog, this.touches);
    if (!onlyMoved || !this.replay(moveLog, this.moves))
      this.movesWithFrames = kernels.refitAll(tree, +onlyMoved);
    this.isFitted = true;
    this.moves = moveLog[LOG_SIZE]!;
    this.touches = touchLog[LOG_SIZE]!;
    this.frame = frame;
    return tree;
  }

  private leave(member: Member): void {
    const { index } = member;
    if (index < 0) return;
    member.index = -1;
    this.members[index] = this.nodes[index] = null;
    this.count--;
    if (index < this.written && this.lease.tree) kernels.dropBody(this.lease.tree, index);
    if (this.isMostlyGaps()) this.closeGaps();
  }

  /** Destroying the space or an ancestor takes no node out of it. */
  private leaveDestroyedSpace(): void {
    if (!this.count || !(this.space.$life & DESTROYED)) return;
    for (const member of this.members) if (member) this.leave(member);
  }

  /** False while they could not be closed. */
  private isMostlyGaps(): boolean {
    return !this.readers && this.members.length > 2 * this.count + 64;
  }

  private closeGaps(): void {
    this.members = this.members.filter((member) => member !== null);
    this.members.forEach((member, index) => (member!.index = index));
    this.nodes = this.nodes.filter((node) => node !== null);
    this.capacity = this.written = 0;
  }

  private renewTree(): void {
    if (!this.readers) this.closeGaps();
    const { length } = this.members;
    const capacity = (length + (length >> 1) + 32) & ~15;
    this.lease.replaceTree(capacity);
    this.capacity = capacity;
    this.written = 0;
    this.isFitted = false;
  }

  /** Whether the space's tree has been parked since the bodies were written. */
  private hasNewAddresses(): boolean {
    for (let index = 0; index < this.written; index++) {
      const node = this.members[index]?.node;
      if (node && addressOf(node) !== readInt(kernels.openBody(this.lease.tree, index) + BODY_NODE))
        return true;
    }
    return false;
  }

  /** Refits the bodies that a log's latest entries bear on. Returns false if refitting all would be quicker. */
  private replay(log: Int32Array, seen: number): boolean {
    const entries = (log[LOG_SIZE]! - seen) >>> 0;
    if (entries > LOG_SIZE || entries * BODIES_FOR_ONE > this.count) return false;
    for (let entry = 0; entry < entries; entry++) {
      const at = log[(seen + entry) & (LOG_SIZE - 1)]!;
      const id = readInt(at + ID);
      const node = nodesById[id];
      if (!node) {
        // It has been shelved, or else its slot is free.
        if (keepers[id]) return false;
      } else if (readInt(at + CHILDREN) && node !== this.space && core.isWithin(at, this.space.$at)) {
        const subtree = trackedSubtree(node);
        if (subtree.length * BODIES_FOR_ONE > this.count) return false;
        for (const carried of subtree) this.refit(carried);
      } else {
        this.refit(node);
      }
    }
    return true;
  }

  private refit(node: Node): void {
    const index = this.known.get(node)?.index ?? -1;
    if (index >= 0) this.movesWithFrames |= kernels.refitBody(this.lease.tree, index);
  }
}
