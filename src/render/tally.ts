// Counts the items that a frame paints, by their routes. It keeps ids, so that it keeps no node alive.
import { idOf, RECORD_WORDS } from '../core/records.js';
import { REASONS } from '../draw/routes.js';

/** How many nodes are remembered for each route. */
export const EXAMPLES = 16;

export class Tally {
  readonly counts = new Int32Array(REASONS.length + 1);
  /** For each route, the ids of its first few items. */
  readonly ids = new Int32Array(this.counts.length * EXAMPLES);
  total = 0;

  clear(): void {
    this.counts.fill((this.total = 0));
  }

  /** Counts the records from `record` up to `end`. */
  add(route: number, record: number, end: number): void {
    let count = this.counts[route]!;
    const added = (end - record) / RECORD_WORDS;
    this.counts[route] = count + added;
    this.total += added;
    for (; count < EXAMPLES && record < end; record += RECORD_WORDS)
      this.ids[route * EXAMPLES + count++] = idOf(record);
  }
}
