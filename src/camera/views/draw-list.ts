// The records of what a view shows, in a block of the core's memory that lasts from frame to frame.
import * as layout from '../../../assembly/layout.js';
import type { Address } from '../../core/exports.js';
import { core, heap, writeInt } from '../../core/instance.js';
import { bringInSubtree } from '../../core/parking.js';
import * as records from '../../core/records.js';
import { NORMAL } from '../../draw/blend.js';
import { newBox } from '../../draw/boxes.js';
import { Placement, RGB } from '../../draw/placement.js';
import type { AffineTransform } from '../../geometry.js';
import type { Node } from '../../scene/node.js';

/** Of the core's lists of subtrees, the one that nobody reads for long. */
const PASSING_LIST = 0;

export class DrawList {
  /** Where the view lies, and its colour. */
  readonly at = new Placement();
  /** The device pixels that the list is for. */
  readonly box = newBox();
  first = 0;
  end = 0;
  /** Whether any record has a blend mode, which must not reach what is behind the view. */
  blends = false;
  private block: Address = 0;
  private bytes = 0;

  /** Whether a patch of a frame can cut through all of it and leave no trace. */
  get isBoxy(): boolean {
    const { i32 } = heap;
    for (let record = this.first; record < this.end; record += records.RECORD_WORDS)
      if (i32[record + records.STATE]! & layout.TURNED) return false;
    return true;
  }

  isFor(at: Placement): boolean {
    const mine = this.at;
    const hasSameAxes = mine.a === at.a && mine.b === at.b && mine.c === at.c && mine.d === at.d;
    return hasSameAxes && mine.tx === at.tx && mine.ty === at.ty && mine.color === at.color;
  }

  /**
   * Walks the source, and says whether the records differ from the last.
   * @param culls - Whether what is out of this view may be put to sleep.
   */
  fill(source: Node, toView: AffineTransform, culls: boolean): boolean {
    const { a, b, c, d, tx, ty } = this.at;
    const { x, y, width, height } = this.box;
    bringInSubtree(source);
    writeInt(layout.LOOKS_ONLY, +!culls);
    try {
      core.buildSubtree(
        source.$at,
        PASSING_LIST,
        a * toView.a + c * toView.b,
        b * toView.a + d * toView.b,
        a * toView.c + c * toView.d,
        b * toView.c + d * toView.d,
        a * toView.tx + c * toView.ty + tx,
        b * toView.tx + d * toView.ty + ty,
        x,
        y,
        x + width,
        y + height,
        core.displayedColor(source.$at) & RGB,
      );
    } finally {
      writeInt(layout.LOOKS_ONLY, 0);
    }
    const first = records.firstRecord();
    const end = records.endOfRecords();
    if (~this.at.color & RGB) tint(first, end, this.at.color);
    if (this.equals(first, end)) return false;
    this.reserve((end - first) * 4);
    heap.i32.copyWithin(this.first, first, end);
    this.end = this.first + end - first;
    this.blends = hasBlendMode(first, end);
    return true;
  }

  free(): void {
    if (this.block) core.release(this.block, this.bytes);
    this.block = this.bytes = this.first = this.end = 0;
  }

  private equals(first: number, end: number): boolean {
    const { i32 } = heap;
    if (end - first !== this.end - this.first) return false;
    for (let mine = this.first; first < end; first++, mine++) if (i32[first] !== i32[mine]) return false;
    return true;
  }

  private reserve(bytes: number): void {
    if (bytes <= this.bytes && bytes * 8 > this.bytes) return;
    this.free();
    if (!bytes) return;
    const room = 2 ** Math.ceil(Math.log2(bytes));
    this.block = core.allocate(room);
    this.bytes = room;
    this.first = this.end = this.block >>> 2;
  }
}

function hasBlendMode(record: number, end: number): boolean {
  const { i32 } = heap;
  let states = 0;
  for (; record < end; record += records.RECORD_WORDS) states |= i32[record + records.STATE]!;
  return records.blendIn(states) !== NORMAL;
}

function tint(record: number, end: number, by: number): void {
  const { i32, u8 } = heap;
  for (; record < end; record += records.RECORD_WORDS) {
    if (i32[record + records.STATE]! & records.BRACKETS) continue;
    i32[record + records.STATE]! |= layout.TINTED;
    for (let channel = 0, byte = (record + records.COLOR) * 4; channel < 3; channel++, byte++)
      u8[byte] = (u8[byte]! * ((by >> (channel * 8)) & 255)) / 255;
  }
}
