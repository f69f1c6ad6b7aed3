// Records that stand for a stretch of a kept run. Only a back end that keeps its own copy of runs is given any.
import * as layout from '../../assembly/layout.js';
import type { Size } from '../geometry.js';
import type { Address } from './exports.js';
import { core, heap, readInt } from './instance.js';
import { idOf } from './records.js';
import { nodes } from './tables.js';

/** 0 if the run has gone since the record was written, as when its node is destroyed. */
export function runOf(stretch: number): Address {
  const parent = nodes[idOf(stretch)]?.$at;
  const run = parent ? readInt(parent + layout.RUN) : 0;
  return run && readInt(run + layout.RUN_COUNT) >= heap.i32[stretch + layout.RECORD_END / 4]! ? run : 0;
}

/** Has the core publish the ordinary records of a stretch's sprites, as far as they are on a canvas. */
export function projectStretch(stretch: number, { width, height }: Size): void {
  const run = runOf(stretch);
  const first = heap.i32[stretch + layout.RECORD_FIRST / 4]!;
  const end = heap.i32[stretch + layout.RECORD_END / 4]!;
  core.projectStretch(run, first, end, width, height);
}
