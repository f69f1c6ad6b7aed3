// Gathers instances into as few passes as their order allows. Nothing is drawn until `submit`, so that a frame's
// uploads all come before its draws.
import * as layout from '../../../assembly/layout.js';
import * as records from '../../core/records.js';
import { ADD, NORMAL } from '../../draw/blend.js';
import { WHITE } from '../../draw/placement.js';
import { QUAD_COLOR, QUAD_WORDS } from '../../draw/quad-list.js';
import type { AffineTransform, Rect } from '../../geometry.js';
import type { Gpu } from './gpu.js';
import { CLEAR, ERASE, Pass, Scope } from './pass.js';
import * as shaders from './shaders.js';
import type { Surface } from './surface.js';

const MOST_ENTRIES = shaders.ENTRIES_IN_A_ROW * shaders.TABLE_ROWS;
/** Instances that are not sent straight from the core's memory wait in a list of this many. */
export const STAGED = 8192;
/** From this many records on, a call of their own costs less than copying them. */
const LONG_RUN = 128;

// The table's first entries, which never change.
export const SOLID_SLOT = 0;
export const TRIANGLE_SLOT = 1;
const FIXED_ENTRIES = 2;

export const WHOLE: Rect = { x: 0, y: 0, width: 1, height: 1 };
/** A matrix whose square is larger than any target. */
const EVERYWHERE = [2e7, 0, 0, 2e7, -1e7, -1e7];

export class Batcher {
  /** For each instance, the entry of the table that it shows. `reserve` may replace it. */
  slots = new Int32Array(0);
  /** How many instances are waiting. */
  count = 0;
  /** Changes with each pass. An entry is good only for the pass that it was added in. */
  passNumber = 0;
  /** Whether all of the canvas between the bars is known to be opaque. */
  canvasIsOpaque = false;
  /** The two views of the staged instances. */
  private readonly i32 = new Int32Array(STAGED * records.RECORD_WORDS);
  private readonly f32 = new Float32Array(this.i32.buffer);
  private staged = 0;
  private readonly gpu: Gpu;
  private readonly table = new Float32Array(MOST_ENTRIES * shaders.ENTRY_FLOATS);
  private entries = FIXED_ENTRIES;
  private readonly passes: Pass[] = [];
  private passCount = 0;
  /** Null if the next instance needs a new one. */
  private pass: Pass | null = null;
  private readonly scope = new Scope();
  private scopeNumber = 0;

  constructor(gpu: Gpu) {
    this.gpu = gpu;
    this.writeEntry(SOLID_SLOT, 0, shaders.UNTEXTURED, WHOLE, WHOLE);
    this.writeEntry(TRIANGLE_SLOT, 0, shaders.UNTEXTURED | shaders.TRIANGLE, WHOLE, WHOLE);
  }

  /** What follows is drawn there. */
  enter(scope: Scope): void {
    this.endPass();
    this.scope.copy(scope);
    this.scopeNumber = this.passNumber;
  }

  clear(color: number): void {
    this.reserve(0);
    this.startPass(CLEAR).color = color;
    this.endPass();
  }

  /** Draws a colour over all of the scope. */
  cover(mode: number, color: number): void {
    this.reserve(1);
    this.use(mode);
    this.f32.set(EVERYWHERE, this.stage(color, NORMAL, SOLID_SLOT));
  }

  /** Makes sure that this many more instances fit. Call it before `use`. */
  reserve(count: number): void {
    // One more, as the GPU's COVER comes first.
    const needed = this.count + count + 1;
    if (needed <= this.slots.length) return;
    this.submit();
    this.slots = new Int32Array(Math.max(Math.ceil(needed * 1.5), 256));
    this.gpu.resize(this.slots.length);
  }

  /** Makes sure that a pass of this mode is open. */
  use(mode: number): void {
    // On an opaque target, adding is normal blending with no opacity, which the shader sees to.
    if (mode === ADD && this.isOpaque) mode = NORMAL;
    if (this.pass?.mode !== mode) this.startPass(mode);
  }

  /** The bits of a record's state that must stay the same for it to join the open pass. */
  get decidingBits(): number {
    const joinsAdd = this.pass!.mode === NORMAL && this.isOpaque;
    return records.OPS | ((joinsAdd ? 7 & ~ADD : 7) << layout.STATE_BLEND_SHIFT);
  }

  /** Returns the slot of some pixels of a surface. It starts another pass of the same mode if it has to. */
  addEntry(surface: Surface, pixels: Rect, trim: Rect, flags: number): number {
    const { mode, units } = this.pass!;
    if (this.entries === MOST_ENTRIES) this.submit();
    const isFull = units === this.gpu.units && surface.pass !== this.passNumber;
    const pass = !this.pass || isFull ? this.startPass(mode) : this.pass;
    if (surface.pass !== this.passNumber) {
      surface.pass = this.passNumber;
      pass.textures[(surface.unit = pass.units++)] = surface;
    }
    const size =
      this.writeEntry(this.entries, surface.unit, flags, pixels, trim) + shaders.ENTRY_TEXTURE_SIZE;
    this.table[size] = surface.width;
    this.table[size + 1] = surface.height;
    return this.entries++;
  }

  /** The matrix takes the unit square to device pixels. */
  add(matrix: AffineTransform, color: number, blend: number, slot: number): void {
    const { f32 } = this;
    const at = this.stage(color, blend, slot);
    f32[at + records.A] = matrix.a;
    f32[at + records.B] = matrix.b;
    f32[at + records.C] = matrix.c;
    f32[at + records.D] = matrix.d;
    f32[at + records.TX] = matrix.tx;
    f32[at + records.TY] = matrix.ty;
  }

  /** Adds an instance but for its matrix, and returns the word where that goes. */
  private stage(color: number, blend: number, slot: number): number {
    if (this.staged === STAGED) this.sendStaged();
    const at = this.staged++ * records.RECORD_WORDS;
    this.i32[at + records.STATE] = stateOfStaged(blend);
    this.i32[at + records.COLOR] = color;
    this.slots[this.count++] = slot;
    return at;
  }

  /** Adds draw records as they are. Their slots must have been written already. */
  addRecords(words: Int32Array, record: number, end: number): void {
    const count = (end - record) / records.RECORD_WORDS;
    if (count >= LONG_RUN || this.staged + count > STAGED) this.sendStaged();
    if (count >= LONG_RUN) {
      this.gpu.writeRecords(this.count, words, record, count);
    } else {
      const { i32 } = this;
      for (let at = this.staged * records.RECORD_WORDS; record < end;) i32[at++] = words[record++]!;
      this.staged += count;
    }
    this.count += count;
  }

  /** Adds at most `STAGED` quads of a list. Their slots must have been written already. */
  addQuads(quads: Int32Array, quad: number, end: number, blend: number): void {
    const count = (end - quad) / QUAD_WORDS;
    if (this.staged + count > STAGED) this.sendStaged();
    const { i32 } = this;
    const state = stateOfStaged(blend);
    for (
      let at = this.staged * records.RECORD_WORDS;
      quad < end;
      quad += QUAD_WORDS, at += records.RECORD_WORDS
    ) {
      // The matrix is the first six words of both.
      i32[at] = quads[quad]!;
      i32[at + 1] = quads[quad + 1]!;
      i32[at + 2] = quads[quad + 2]!;
      i32[at + 3] = quads[quad + 3]!;
      i32[at + 4] = quads[quad + 4]!;
      i32[at + 5] = quads[quad + 5]!;
      i32[at + records.STATE] = state;
      i32[at + records.COLOR] = quads[quad + QUAD_COLOR]!;
    }
    this.staged += count;
    this.count += count;
  }

  /** Draws all that is waiting. */
  submit(): void {
    const { gpu, passes } = this;
    if (!this.passCount) return;
    this.endPass();
    this.sendStaged();
    gpu.startDrawing(this.slots, this.count, this.table, this.entries);
    for (let i = 0; i < this.passCount; i++) {
      const pass = passes[i]!;
      if (pass.count || pass.mode === CLEAR) gpu.run(pass);
    }
    gpu.finishDrawing();
    this.count = this.passCount = 0;
    this.entries = FIXED_ENTRIES;
  }

  private get isOpaque(): boolean {
    return this.canvasIsOpaque && !this.scope.target.surface;
  }

  private startPass(mode: number): Pass {
    this.endPass();
    if (!this.count) this.f32.set(EVERYWHERE, this.stage(WHITE, NORMAL, SOLID_SLOT));
    if (mode === ERASE && this.isOpaque) this.canvasIsOpaque = false;
    const pass = (this.pass = (this.passes[this.passCount++] ??= new Pass()).copy(this.scope));
    pass.scopeNumber = this.scopeNumber;
    pass.mode = mode;
    pass.opaque = this.isOpaque;
    pass.first = this.count;
    pass.units = 0;
    return pass;
  }

  private endPass(): void {
    if (this.pass) this.pass.count = this.count - this.pass.first;
    this.pass = null;
    this.passNumber = (this.passNumber + 1) & 0x3fffffff;
  }

  private sendStaged(): void {
    if (this.staged) this.gpu.writeRecords(this.count - this.staged, this.i32, 0, this.staged);
    this.staged = 0;
  }

  /** Returns where the entry starts. */
  private writeEntry(slot: number, unit: number, flags: number, pixels: Rect, trim: Rect): number {
    const { table } = this;
    const at = slot * shaders.ENTRY_FLOATS;
    writeBox(table, at + shaders.ENTRY_PIXELS, pixels);
    writeBox(table, at + shaders.ENTRY_TRIM, trim);
    table[at + shaders.ENTRY_UNIT] = unit;
    table[at + shaders.ENTRY_FLAGS] = flags;
    return at;
  }
}

function stateOfStaged(blend: number): number {
  return shaders.TRIMMED | (blend << layout.STATE_BLEND_SHIFT);
}

function writeBox(table: Float32Array, at: number, box: Rect): void {
  table[at] = box.x;
  table[at + 1] = box.y;
  table[at + 2] = box.width;
  table[at + 3] = box.height;
}
