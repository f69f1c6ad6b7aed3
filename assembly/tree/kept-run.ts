// What a parent of many children keeps between frames: a draw record for each that is near the view, in drawing order
// and in the parent's own space. This file holds what edits do to it, which never allocates. frame/keeping.ts has the rest.
import * as layout from '../layout';
import { Affine } from '../math/affine';
import { Box } from '../math/box';
import { release } from '../memory/heap';
import { Node } from '../memory/node';

/** A mark's own bit in the core: the member is not a plain sprite, so the general walk visits it in its turn. */
export const WALKED: i8 = 1 << 1;
export const HEADER_SIZE: usize = 256;

/** The host reads the fields up to `builtAt`, by the RUN_ offsets in layout.ts. */
@unmanaged
export class KeptRun {
  /** A point of the parent's space near the view. Positions measured from it are exact enough as f32s. */
  origin: v128;
  /** Members, with those that have left. */
  count: u32;
  /** A multiple of 16. */
  capacity: u32;
  /** One block holds these three and the marks. 0 while nothing is kept. */
  records: usize;
  places: usize;
  versions: usize;
  builtAt: i32;
  marks: usize;
  /**
   * A copy of each member's position, or 0. A few members among many children have places far apart, and reading those
   * in every frame would take longer than all the rest.
   */
  positions: usize;
  /** The version of its latest change. */
  version: i32;
  /** The colour that the records have inherited. */
  inherited: u32;
  /** Frames since it was last disturbed. */
  calm: i32;
  /** Frames until keeping may be tried again, and how many there will be if that does not pay. */
  wait: i32;
  nextWait: i32;
  /** How many members have left since it was last packed. */
  gaps: u32;
  /** No member has a lower local z. */
  leastZ: i32;
  /** During a frame: the first member still to be shown, and how many before it were left out. */
  cursor: u32;
  unseen: u32;
  /** Something happened that patching cannot follow. */
  isSpoiled: bool;
  sortsByY: bool;
  rest: v128;

  /** The parent's matrix when the run was last disturbed. */
  @inline
  get matrixThen(): Affine {
    return changetype<Affine>(changetype<usize>(this) + offsetof<KeptRun>('rest'));
  }

  /** Every child that touches this box, under that matrix, is a member. So is every child that is awake. */
  @inline
  get window(): Box {
    return changetype<Box>(changetype<usize>(this.matrixThen) + offsetof<Affine>());
  }

  /** The parent's matrix in the last frame that showed the run. */
  @inline
  get matrix(): Affine {
    return changetype<Affine>(changetype<usize>(this.window) + offsetof<Box>());
  }

  @inline
  recordAt(index: u32): usize {
    return this.records + index * layout.RECORD_SIZE;
  }

  /** NONE if it has left. */
  @inline
  memberAt(index: u32): Node {
    return changetype<Node>(load<usize>(this.recordAt(index), layout.KEPT_NODE));
  }

  @inline
  placeAt(index: u32): usize {
    return load<usize>(this.places + index * 4);
  }

  /** The address of a member's x and y, once the marks have been read. */
  @inline
  positionAt(index: u32): usize {
    return this.positions ? this.positions + index * 16 : this.placeAt(index);
  }

  @inline
  copyPosition(index: u32): void {
    if (this.positions) store<v128>(this.positions + index * 16, load<v128>(this.placeAt(index)));
  }

  @inline
  versionsAt(index: u32): usize {
    return this.versions + (index / layout.RUN_BLOCK) * 8;
  }

  /** The next patch writes its record. */
  put(index: u32, child: Node): void {
    store<usize>(this.recordAt(index), child.address, layout.KEPT_NODE);
    store<usize>(this.places + index * 4, child.place);
    store<u8>(this.marks + index, layout.CHANGED);
    store<usize>(child.place, this.marks + index, layout.PLACE_MARK);
    this.copyPosition(index);
  }

  /** Exchanges a member with the one before it. */
  swapBack(index: u32): void {
    const record = this.recordAt(index);
    for (let at = record; at < record + layout.RECORD_SIZE; at += 16) {
      const mine = load<v128>(at);
      store<v128>(at, load<v128>(at - layout.RECORD_SIZE));
      store<v128>(at - layout.RECORD_SIZE, mine);
    }
    const marks = this.marks + index - 1;
    store<u16>(marks, ((<u16>load<u8>(marks)) << 8) | load<u8>(marks, 1));
    const place = this.placeAt(index);
    this.seat(index, this.placeAt(index - 1));
    this.seat(index - 1, place);
  }

  /** Closes the gaps. */
  pack(): void {
    const count = this.count;
    const marks = this.marks;
    let target: u32 = 0;
    for (let index: u32 = 0; index < count; index++) {
      if (!this.memberAt(index).exists) continue;
      if (target != index) {
        for (let offset = 0; offset < layout.RECORD_SIZE; offset += 16)
          store<v128>(this.recordAt(target) + offset, load<v128>(this.recordAt(index) + offset));
        store<u8>(marks + target, load<u8>(marks + index));
        this.seat(target, this.placeAt(index));
      }
      target++;
    }
    memory.fill(marks + target, 0, count - target);
    this.count = target;
    this.gaps = 0;
  }

  /** For a member whose record and mark have just been put at an index. */
  @inline
  seat(index: u32, place: usize): void {
    store<usize>(this.places + index * 4, place);
    store<usize>(place, this.marks + index, layout.PLACE_MARK);
    store<i32>(this.versionsAt(index), this.version, layout.BLOCK_CHANGED);
    this.copyPosition(index);
  }

  /** Frees the records, and keeps the header. */
  drop(): void {
    for (let index: u32 = 0; index < this.count; index++) {
      // The place of a member that has left may belong to another run by now.
      if (load<usize>(this.placeAt(index), layout.PLACE_MARK) == this.marks + index)
        store<usize>(this.placeAt(index), 0, layout.PLACE_MARK);
    }
    release(this.records, blockSize(this.capacity));
    release(this.positions, this.capacity * 16);
    this.records = this.positions = this.count = this.capacity = this.gaps = 0;
  }
}

export function runOf(parent: Node): KeptRun {
  return changetype<KeptRun>(parent.run);
}

/** A record, a place's address and a mark for each member, and two versions for each RUN_BLOCK of them. */
export function blockSize(capacity: u32): usize {
  return capacity * (layout.RECORD_SIZE + 5) + (capacity / layout.RUN_BLOCK + 2) * 8;
}

export function spoilRun(parent: Node): void {
  if (parent.run) runOf(parent).isSpoiled = true;
}

/** Does nothing to a node that is not in a run. */
export function mark(node: Node, bit: i32): void {
  if (node.mark) store<u8>(node.mark, load<u8>(node.mark) | bit);
}

/** For a child that has just been appended to its parent's list. */
export function joinRun(child: Node): void {
  if (!child.parent.run) return;
  const run = runOf(child.parent);
  if (child.parent.has(layout.DISORDERED)) run.isSpoiled = true;
  else if (run.count < run.capacity) run.put(run.count++, child);
  else if (run.records) run.isSpoiled = true;
}

/** For a child that is about to leave its parent. Its record stays, empty, until the run is packed. */
export function leaveRun(child: Node): void {
  if (!child.mark) return;
  const run = runOf(child.parent);
  store<usize>(run.recordAt(child.mark - run.marks), 0, layout.KEPT_NODE);
  store<u8>(child.mark, layout.CHANGED);
  store<usize>(child.place, 0, layout.PLACE_MARK);
  run.gaps++;
}

export function freeRun(parent: Node): void {
  if (!parent.run) return;
  runOf(parent).drop();
  release(parent.run, HEADER_SIZE);
  parent.run = 0;
}
