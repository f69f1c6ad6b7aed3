// What has changed in a layer and when, so that whatever shows it can find what to draw again.
import { BLOCK_MASK, blockKey, blockOrigin } from '../assets/maps/cells.js';
import type { Tile } from '../assets/maps/tile-table.js';
import { currentStamp, isLater, NO_STAMP } from '../draw/stamp.js';
import type { Rect } from '../geometry.js';
import { noteChangeInPlace } from '../paint/kind.js';
import type { Playing } from './tile-clock.js';

const SIDE = BLOCK_MASK + 1;
/** Where a block's stamps for its rows start, and where the latest of all is. */
const ROWS = SIDE;
const LATEST = SIDE * 2;
/** Animated tiles share this many bits. The lowest bit is never one of them. */
const ANIMATION_BITS = 29;

/** The ink of the cells from one corner to the other. */
type InkOf = (firstColumn: number, firstRow: number, lastColumn: number, lastRow: number) => Rect;

export class LayerChanges {
  /** A stamp from the latest edit. */
  editedAt = currentStamp();
  private readonly startedAt = currentStamp();
  private readonly inkOf: InkOf;
  /** For each block that was edited: a stamp for each of its columns, then for each of its rows, then for it all. */
  private readonly blocks = new Map<number, Int32Array>();
  private readonly animations: Playing[] = [];
  private readonly bits = new Map<Tile, number>();
  /** The last answer of `editedSince`, as many pages ask the same. */
  private known = { since: NO_STAMP, until: NO_STAMP, boxes: [] as Rect[] };

  constructor(inkOf: InkOf) {
    this.inkOf = inkOf;
  }

  get isAnimated(): boolean {
    return this.animations.length > 0;
  }

  /** A stamp from when a tile last took another frame. */
  get tickedAt(): number {
    const { animations } = this;
    let latest = this.startedAt;
    for (let i = 0; i < animations.length; i++)
      if (isLater(animations[i].changedAt, latest)) latest = animations[i].changedAt;
    return latest;
  }

  addAnimation(tile: Tile, playing: Playing): void {
    this.bits.set(tile, bitAt(this.animations.push(playing) - 1));
  }

  /** 0 if it is not animated. */
  bitOf(tile: Tile): number {
    return this.bits.get(tile) ?? 0;
  }

  /** The bits of the tiles that have taken another frame. */
  tickedSince(since: number): number {
    const { animations } = this;
    let bits = 0;
    for (let i = 0; i < animations.length; i++) if (isLater(animations[i].changedAt, since)) bits |= bitAt(i);
    return bits;
  }

  noteEdit(column: number, row: number): void {
    const key = blockKey(column, row);
    if (!this.blocks.has(key)) this.blocks.set(key, new Int32Array(LATEST + 1).fill(this.startedAt));
    const stamps = this.blocks.get(key)!;
    this.editedAt = noteChangeInPlace();
    stamps[column & BLOCK_MASK] = stamps[ROWS + (row & BLOCK_MASK)] = stamps[LATEST] = this.editedAt;
  }

  /** It may also say so of a cell whose column and row have each had an edit nearby. */
  isEdited(column: number, row: number, since: number): boolean {
    const stamps = isLater(this.editedAt, since) && this.blocks.get(blockKey(column, row));
    return (
      !!stamps &&
      isLater(stamps[column & BLOCK_MASK], since) &&
      isLater(stamps[ROWS + (row & BLOCK_MASK)], since)
    );
  }

  /** A box around the edited tiles of each block. */
  editedSince(since: number): readonly Rect[] {
    if (this.known.since !== since || this.known.until !== this.editedAt)
      this.known = { since, until: this.editedAt, boxes: this.findEdited(since) };
    return this.known.boxes;
  }

  private findEdited(since: number): Rect[] {
    const boxes: Rect[] = [];
    const isNew = (stamp: number): boolean => isLater(stamp, since);
    this.blocks.forEach((stamps, key) => {
      if (!isNew(stamps[LATEST])) return;
      const { column, row } = blockOrigin(key);
      const [columns, rows] = [stamps.subarray(0, ROWS), stamps.subarray(ROWS, LATEST)];
      const [left, right] = [columns.findIndex(isNew), columns.findLastIndex(isNew)];
      const [top, bottom] = [rows.findIndex(isNew), rows.findLastIndex(isNew)];
      boxes.push(this.inkOf(column + left, row + top, column + right, row + bottom));
    });
    return boxes;
  }
}

function bitAt(index: number): number {
  return 2 << (index % ANIMATION_BITS);
}
