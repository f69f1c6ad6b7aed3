// When a layer's cells were last set, so that whatever shows them can find what to draw again.
import { BLOCK_MASK, blockKey } from '../assets/maps/cells.js';
import { currentStamp, isLater } from '../draw/stamp.js';
import { noteChangeInPlace } from '../paint/kind.js';

const SIDE = BLOCK_MASK + 1;

export class CellEdits {
  /** A stamp from the latest edit. */
  changedAt = currentStamp();
  private readonly startedAt = currentStamp();
  /** For each block that was edited: a stamp for each of its columns, then for each of its rows. */
  private readonly blocks = new Map<number, Int32Array>();

  note(column: number, row: number): void {
    const key = blockKey(column, row);
    if (!this.blocks.has(key)) this.blocks.set(key, new Int32Array(SIDE * 2).fill(this.startedAt));
    const stamps = this.blocks.get(key)!;
    this.changedAt = stamps[column & BLOCK_MASK] = stamps[SIDE + (row & BLOCK_MASK)] = noteChangeInPlace();
  }

  /** It may also say so of a cell whose column and row have each had an edit nearby. */
  isEdited(column: number, row: number, since: number): boolean {
    const stamps = this.blocks.get(blockKey(column, row));
    return (
      !!stamps &&
      isLater(stamps[column & BLOCK_MASK], since) &&
      isLater(stamps[SIDE + (row & BLOCK_MASK)], since)
    );
  }
}
