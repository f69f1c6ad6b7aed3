// One stage's painting: the areas of a frame, and what it takes to keep the canvas true between frames.
import { STRETCH } from '../../assembly/layout.js';
import type { Address } from '../core/exports.js';
import { core } from '../core/instance.js';
import * as records from '../core/records.js';
import type { Backend, Frame } from '../draw/backend.js';
import { cutBox, mapBox, newBox, roundOut } from '../draw/boxes.js';
import { currentStamp } from '../draw/stamp.js';
import type { Rect } from '../geometry.js';
import { lastChangeInPlace } from '../paint/kind.js';
import { Dispatcher } from './dispatcher.js';
import { ageCache, losses } from '../paint/pixel-cache.js';
import type { Tally } from './tally.js';

export class Painter {
  readonly backend: Backend;
  readonly tally: Tally;
  private readonly frame: Frame;
  private readonly dispatcher: Dispatcher;
  private readonly area = newBox();
  private checkedStamp = currentStamp();
  private checkedSources = 0;
  private checkedLosses = losses;
  private checkedInPlace = 0;
  private readonly damaged = newBox();
  /** The stage's, in the core. */
  private readonly buffers: Address;
  private isSpoiled = false;

  constructor(backend: Backend, frame: Frame, buffers: Address) {
    this.buffers = buffers;
    this.backend = backend;
    this.frame = frame;
    this.dispatcher = new Dispatcher(backend, frame);
    this.tally = this.dispatcher.tally;
  }

  /**
   * Marks the records on show whose pixels are out of date, and says whether there are any.
   * @param sources - A number that changes whenever any texture does.
   */
  spoilChanged(record: number, end: number, sources: number): boolean {
    const { frame, checkedStamp, dispatcher } = this;
    const { chores } = dispatcher;
    for (let i = 0; i < chores.length; i++) chores[i]!();
    if (this.checkedLosses !== losses) frame.stale = true;
    const mayDiffer = frame.showsLive || this.checkedSources !== sources;
    const mayHaveBoxes = this.checkedInPlace !== lastChangeInPlace;
    this.checkedInPlace = lastChangeInPlace;
    this.checkedLosses = losses;
    this.checkedSources = sources;
    this.checkedStamp = currentStamp();
    frame.showsLive = this.isSpoiled = false;
    const area = this.wholeArea();
    for (; (mayDiffer || mayHaveBoxes) && record < end; record += records.RECORD_WORDS) {
      if (!mayDiffer && !(records.stateOf(record) & records.OPS)) continue;
      // Any of a stretch's sprites may show the texture.
      const isStretch = records.stateOf(record) === STRETCH;
      if (!isStretch && !dispatcher.isOutOfDate(record, checkedStamp)) continue;
      if (!isStretch && dispatcher.findChanges(record, checkedStamp, area, this.damage)) continue;
      records.spoil(record);
      this.isSpoiled = true;
    }
    return this.isSpoiled;
  }

  /** Paints the first `limit` items of a list of records, or only its patches. Returns how many pixels that covered. */
  paint(record: number, end: number, patch: number, endOfPatches: number, limit: number): number {
    const { backend, dispatcher, frame, area } = this;
    let pixels = 0;
    ageCache();
    this.tally.clear();
    backend.begin(record, end, patch !== 0);
    if (!patch) {
      this.wholeArea();
      pixels = area.width * area.height;
      dispatcher.paintArea(area, record, endOfFirst(limit, record, end));
    }
    for (; patch < endOfPatches; patch = records.endOfPatch(patch)) {
      records.readPatchArea(patch, area);
      pixels += area.width * area.height;
      dispatcher.paintArea(area, records.firstRecordOfPatch(patch), records.endOfPatch(patch));
    }
    backend.end();
    if (!frame.isSpoilt) return pixels;
    frame.isSpoilt = false;
    return this.paint(record, end, 0, 0, limit);
  }

  dispose(): void {
    this.dispatcher.dispose();
  }

  private wholeArea(): Rect {
    const { area, frame } = this;
    area.x = area.y = 0;
    area.width = frame.width;
    area.height = frame.height;
    return area;
  }

  private readonly damage = (inNode: Rect): void => {
    const box = roundOut(mapBox(this.damaged, this.dispatcher.at, inNode), 2);
    if (!cutBox(box, this.area)) return;
    core.damageBox(this.buffers, box.x, box.y, box.x + box.width, box.y + box.height);
    this.isSpoiled = true;
  };
}

/** Where the first `count` records that paint something end. */
function endOfFirst(count: number, record: number, end: number): number {
  if (count === Infinity) return end;
  for (; count > 0 && record < end; record += records.RECORD_WORDS) {
    if (!(records.stateOf(record) & records.BRACKETS)) count--;
  }
  return record;
}
