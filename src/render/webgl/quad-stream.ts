// The quads that are waiting to be drawn, on their way to the GPU. Long runs of records go straight from the core's
// memory, and everything else is gathered here first.
import { RECORD_FLASH, STATE_BLEND_SHIFT } from '../../../assembly/layout.js';
import * as records from '../../core/records.js';
import { RECORD_WORDS } from '../../core/records.js';
import { QUAD_COLOR, QUAD_WORDS } from '../../draw/quad-list.js';
import type { AffineTransform } from '../../geometry.js';
import { ITEMS_IN_A_ROW, type DataTexture } from './data-texture.js';
import { TRIMMED } from './shaders.js';

const FLASH = RECORD_FLASH / 4;

/** So many quads can be gathered, or added at once. So few records are still in the processor's cache when they go. */
export const STAGED = 4096;
/** From this many records on, calls of their own cost less than copying them. */
const LONG_RUN = 256;
const LEAST_CAPACITY = 2 * STAGED;
/** Room that this many frames have not needed is given up. */
const ROOM_LIFE = 120;

export class QuadStream {
  /** For each quad, its word of `SLOT` in shaders.ts. `growFor` and `endFrame` may replace it. */
  slots = new Uint32Array(0);
  /** How many quads are waiting. */
  count = 0;
  /** Three views of the gathered quads. */
  private readonly i32 = new Int32Array(STAGED * RECORD_WORDS);
  private readonly f32 = new Float32Array(this.i32.buffer);
  private readonly u32 = new Uint32Array(this.i32.buffer);
  private staged = 0;
  /** The core's memory, as the type of array that WebGL insists on. */
  private core: Uint32Array = new Uint32Array(0);
  private readonly recordData: DataTexture;
  private readonly slotData: DataTexture;
  private readonly mostQuads: number;
  /** The most that have waited at once in the last `frames`. */
  private peak = 0;
  private frames = 0;

  constructor(recordData: DataTexture, slotData: DataTexture, mostQuads: number) {
    this.recordData = recordData;
    this.slotData = slotData;
    this.mostQuads = mostQuads;
    this.resize(LEAST_CAPACITY);
  }

  /** The most to add at once. It ends with a row of the texture, so that the next run takes only one call to send. */
  get bestRun(): number {
    return STAGED - (this.count % ITEMS_IN_A_ROW);
  }

  /** Once it is as large as the GPU allows, room for `STAGED` more has to do. */
  hasRoomFor(count: number): boolean {
    const { length } = this.slots;
    return count <= length || (length >= this.mostQuads && this.count + STAGED < length);
  }

  /** Makes room for this many, or for as many as the GPU allows. None may be waiting. */
  growFor(count: number): void {
    this.peak = count;
    if (this.slots.length < this.mostQuads) this.resize(Math.min(count * 1.5, this.mostQuads));
  }

  add(matrix: AffineTransform, color: number, blend: number, slot: number): void {
    const { i32, f32 } = this;
    if (this.staged === STAGED) this.sendStaged();
    const at = this.staged++ * RECORD_WORDS;
    f32[at + records.A] = matrix.a;
    f32[at + records.B] = matrix.b;
    f32[at + records.C] = matrix.c;
    f32[at + records.D] = matrix.d;
    f32[at + records.TX] = matrix.tx;
    f32[at + records.TY] = matrix.ty;
    i32[at + records.STATE] = TRIMMED | (blend << STATE_BLEND_SHIFT);
    i32[at + records.COLOR] = color;
    this.slots[this.count++] = slot;
  }

  /** Adds draw records as they are. Their slots must have been written already. */
  addRecords(words: Int32Array, record: number, end: number): void {
    const count = (end - record) / RECORD_WORDS;
    if (count >= LONG_RUN || this.staged + count > STAGED) this.sendStaged();
    if (count >= LONG_RUN) {
      if (this.core.length !== words.length) this.core = new Uint32Array(words.buffer);
      this.recordData.write(this.count, this.core, record, count);
    } else {
      const { i32 } = this;
      // Only the words that the shader reads.
      for (let at = this.staged * RECORD_WORDS; record < end; record += RECORD_WORDS, at += RECORD_WORDS) {
        copyMatrix(i32, at, words, record);
        i32[at + FLASH] = words[record + FLASH]!;
        i32[at + records.STATE] = words[record + records.STATE]!;
        i32[at + records.COLOR] = words[record + records.COLOR]!;
      }
      this.staged += count;
    }
    this.count += count;
  }

  /** Adds quads of a list. Their slots must have been written already. */
  addQuads(quads: Int32Array, quad: number, end: number, blend: number): void {
    const count = (end - quad) / QUAD_WORDS;
    if (this.staged + count > STAGED) this.sendStaged();
    const { i32 } = this;
    for (let at = this.staged * RECORD_WORDS; quad < end; quad += QUAD_WORDS, at += RECORD_WORDS) {
      copyMatrix(i32, at, quads, quad);
      i32[at + records.STATE] = TRIMMED | (blend << STATE_BLEND_SHIFT);
      i32[at + records.COLOR] = quads[quad + QUAD_COLOR]!;
    }
    this.staged += count;
    this.count += count;
  }

  /** Sends what is left, and starts again from the first place. */
  send(): void {
    this.sendStaged();
    this.slotData.write(0, this.slots, 0, this.count);
    this.peak = Math.max(this.peak, this.count);
    this.count = 0;
  }

  endFrame(): void {
    if (++this.frames < ROOM_LIFE) return;
    const enough = Math.max(this.peak * 2, LEAST_CAPACITY);
    if (this.slots.length > enough * 2) this.resize(enough);
    this.peak = this.frames = 0;
  }

  private resize(capacity: number): void {
    this.recordData.resize(capacity);
    this.slotData.resize(capacity);
    this.slots = new Uint32Array(this.slotData.capacity);
  }

  private sendStaged(): void {
    if (this.staged) this.recordData.write(this.count - this.staged, this.u32, 0, this.staged);
    this.staged = 0;
  }
}

/** It is the first six words of both a record and a quad. */
export function copyMatrix(to: Int32Array, at: number, from: Int32Array, start: number): void {
  to[at] = from[start]!;
  to[at + 1] = from[start + 1]!;
  to[at + 2] = from[start + 2]!;
  to[at + 3] = from[start + 3]!;
  to[at + 4] = from[start + 4]!;
  to[at + 5] = from[start + 5]!;
}
