// The GPU's copy of a run of records that the core keeps. Versions say which blocks of it are out of date.
import * as layout from '../../../assembly/layout.js';
import type { Address } from '../../core/exports.js';
import { heap, readInt } from '../../core/instance.js';
import { RECORD_WORDS, stampOf } from '../../core/records.js';
import { isLater } from '../../draw/stamp.js';
import { pictureOf } from '../pictures.js';
import { KeptQuads, type Keeper, type RecordSource } from './kept-quads.js';
import { KEPT_SPRITES } from './shaders.js';

const { RUN_BLOCK } = layout;
/** So few are still in the processor's cache when they are sent, having just been read. */
const SENT_AT_ONCE = 32 * RUN_BLOCK;

const places = /* @__PURE__ */ new Float32Array(SENT_AT_ONCE * 2);
const placeWords = /* @__PURE__ */ new Uint32Array(places.buffer);

export class KeptRun extends KeptQuads {
  private builtAt = 0;
  private version = 0;
  private readonly source: { -readonly [Key in keyof RecordSource]: RecordSource[Key] };

  constructor(keeper: Keeper) {
    super(keeper, KEPT_SPRITES);
    const { i32, f32 } = heap;
    const u32 = new Uint32Array(i32.buffer);
    this.source = { i32, f32, u32, pictureOf: (record) => pictureOf(record, keeper.frame) };
  }

  /** Once a frame, with the first `STRETCH` record of the run. */
  update(run: Address, stretch: number): void {
    const { source, layer } = this;
    if (source.i32 !== heap.i32) {
      source.i32 = heap.i32;
      source.f32 = heap.f32;
      source.u32 = new Uint32Array(heap.i32.buffer);
    }
    for (let word = 0; word < 6; word++) layer[word] = source.f32[stretch + word]!;
    const builtAt = readInt(run + layout.RUN_BUILT_AT);
    const isCurrent = this.refresh() && builtAt === this.builtAt;
    if (!isCurrent) this.reset(readInt(run + layout.RUN_CAPACITY));
    if (!isCurrent || stampOf(stretch) !== this.version) this.send(run, !isCurrent);
    this.builtAt = builtAt;
    this.version = stampOf(stretch);
  }

  /** Sends the blocks that are out of date, with neighbours that are so in the same way as one. */
  private send(run: Address, all: boolean): void {
    const count = readInt(run + layout.RUN_COUNT);
    const records = readInt(run + layout.RUN_RECORDS) >> 2;
    this.truncate(count);
    for (let first = 0, end = 0; first < count && !this.isRefused; first = end) {
      const change = all ? layout.CHANGED : this.changeAt(run, first);
      do end += RUN_BLOCK;
      while (end < count && end % SENT_AT_ONCE && (all || this.changeAt(run, end) === change));
      const length = Math.min(end, count) - first;
      if (change) this.sendPlaces(run, first, length);
      if (change === layout.CHANGED) this.write(first, length, this.source, records + first * RECORD_WORDS);
    }
  }

  /** For the block that starts with a member: `CHANGED`, `MOVED` or 0. */
  private changeAt(run: Address, member: number): number {
    const versions = readInt(run + layout.RUN_VERSIONS) + (member / RUN_BLOCK) * 8;
    if (isLater(readInt(versions + layout.BLOCK_CHANGED), this.version)) return layout.CHANGED;
    return isLater(readInt(versions + layout.BLOCK_MOVED), this.version) ? layout.MOVED : 0;
  }

  private sendPlaces(run: Address, first: number, count: number): void {
    const { i32, f64 } = heap;
    const originX = f64[(run + layout.RUN_ORIGIN) >> 3]!;
    const originY = f64[((run + layout.RUN_ORIGIN) >> 3) + 1]!;
    const addresses = (readInt(run + layout.RUN_PLACES) >> 2) + first;
    for (let i = 0; i < count; i++) {
      const position = i32[addresses + i]! >> 3;
      places[2 * i] = f64[position]! - originX;
      places[2 * i + 1] = f64[position + 1]! - originY;
    }
    this.places.write(first, placeWords, 0, count);
  }
}
