// All that one context keeps of sprites and tiles. Whatever a frame does not draw is released at its end.
import { RECORD_END, RECORD_FIRST } from '../../../assembly/layout.js';
import type { Address } from '../../core/exports.js';
import { heap } from '../../core/instance.js';
import { runOf } from '../../core/stretches.js';
import type { Frame } from '../../draw/backend.js';
import type { QuadSource } from '../../draw/content.js';
import type { Placement } from '../../draw/placement.js';
import type { Batcher } from './batcher.js';
import type { Keeper, KeptQuads } from './kept-quads.js';
import { KeptRun } from './kept-runs.js';
import { KeptTiles } from './kept-tiles.js';
import type { Slots } from './slots.js';

type Key = Address | QuadSource;

export class Kept implements Keeper {
  readonly batcher: Batcher;
  readonly slots: Slots;
  readonly frame: Frame;
  readonly budget: number;
  frameNumber = 0;
  tilesWrittenAt = -1;
  private readonly byKey = new Map<Key, KeptQuads>();
  private used = 0;

  constructor(batcher: Batcher, slots: Slots, frame: Frame, budget: number) {
    this.batcher = batcher;
    this.slots = slots;
    this.frame = frame;
    this.budget = budget;
  }

  /** For a `STRETCH` record. False if its sprites have to be drawn the ordinary way. */
  addStretch(stretch: number): boolean {
    const run = runOf(stretch);
    if (!run) return false;
    const copy = this.find(run, KeptRun);
    if (this.isFirstUse(copy) && !copy.isRefused) copy.update(run, stretch);
    return copy.add(heap.i32[stretch + RECORD_FIRST / 4]!, heap.i32[stretch + RECORD_END / 4]!);
  }

  addTiles(source: QuadSource, changedAt: number, at: Placement): boolean {
    const copy = this.find(source, KeptTiles);
    return this.isFirstUse(copy) && !copy.isRefused && copy.show(source, changedAt, at);
  }

  /** Call it when all of a frame has been drawn. */
  endFrame(): void {
    if (this.used < this.byKey.size) this.byKey.forEach(this.releaseIfUnused);
    this.used = 0;
    this.frameNumber++;
  }

  dispose(): void {
    this.frameNumber++;
    this.byKey.forEach(this.releaseIfUnused);
  }

  private find<T extends KeptQuads>(key: Key, Class: new (keeper: Keeper) => T): T {
    if (!this.byKey.has(key)) this.byKey.set(key, new Class(this));
    return this.byKey.get(key) as T;
  }

  private isFirstUse(copy: KeptQuads): boolean {
    if (copy.lastUse === this.frameNumber) return false;
    copy.lastUse = this.frameNumber;
    this.used++;
    return true;
  }

  private readonly releaseIfUnused = (copy: KeptQuads, key: Key): void => {
    if (copy.lastUse === this.frameNumber) return;
    copy.release();
    this.byKey.delete(key);
  };
}
