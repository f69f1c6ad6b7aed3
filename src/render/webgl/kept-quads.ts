// Quads that stay on the GPU from frame to frame, in their layer's space. A frame sends the layer's matrix, and only
// the quads that have changed.
import { RECORD_SIZE } from '../../../assembly/layout.js';
import { A, B, blendIn, C, D, RECORD_WORDS, STAMP, STATE } from '../../core/records.js';
import type { Frame } from '../../draw/backend.js';
import { ADD, NORMAL } from '../../draw/blend.js';
import type { Picture } from '../../draw/picture.js';
import { FRACTION } from '../../fraction.js';
import type { Batcher } from './batcher.js';
import { DataTexture } from './data-texture.js';
import { ERASE, MULTIPLY, type Pass, type Pipeline } from './pass.js';
import { PLACE_UNIT, QuadPipeline, RECORD_UNIT, SLOT_UNIT, type QuadData } from './quad-pipeline.js';
import { FLASHES, KEPT_SPRITES, PLACE, RECORD, SLOT, SOFT } from './shaders.js';
import { NO_SLOT, type Slots } from './slots.js';
import type { Surface } from './surface.js';
import { SOLID_SLOT } from './table.js';

/** Each frame looks up every look, so with more than this little would be saved. */
const MOST_LOOKS = 4096;
/** How long quads that could not be kept are drawn the ordinary way. */
const FRAMES_REFUSED = 120;
/** A power of two. */
const RECENT = 256;
const BYTES_EACH = RECORD_SIZE + 12;

/** What kept quads need of their back end. */
export interface Keeper {
  readonly batcher: Batcher;
  readonly slots: Slots;
  readonly frame: Frame;
  readonly budget: number;
  /** Counts painted frames. */
  readonly frameNumber: number;
  /** The last of those that wrote a layer's tiles. */
  tilesWrittenAt: number;
}

/** Records, as three views of the same words. */
export interface RecordSource {
  readonly i32: Int32Array;
  readonly u32: Uint32Array;
  readonly f32: Float32Array;
  /** Undefined if it cannot be drawn. */
  pictureOf(record: number): Picture | undefined;
}

/** A picture, in the quads whose sizes call for one and the same shrunk copy of it. */
class Look {
  readonly picture: Picture;
  readonly stamp: number;
  halvings = 0;
  slot = NO_SLOT;
  users = 0;
  /** The least and the greatest squared lengths of their sides, in the layer's space. */
  leastAcross = Infinity;
  leastDown = Infinity;
  mostAcross = -FRACTION;
  mostDown = -FRACTION;

  constructor(picture: Picture) {
    this.picture = picture;
    this.stamp = picture.stamp;
  }
}

const axes = /* @__PURE__ */ new Float32Array(4);

export class KeptQuads implements QuadData, Pipeline {
  readonly records: DataTexture;
  readonly slots: DataTexture;
  readonly places: DataTexture;
  readonly kept: number;
  /** Set it before `refresh`. */
  readonly layer = new Float32Array(8);
  /** The last frame that wanted them. */
  lastUse = -1;
  private refusedUntil = 0;
  protected readonly keeper: Keeper;
  /** For each quad, its look, and that look's slot. */
  private lookOf: (Look | undefined)[] = [];
  /** No quad from here on has one. */
  private end = 0;
  private slotWords = new Uint32Array(0);
  private readonly looks: Look[] = [];
  private readonly looksByKey = new Map<number, Look>();
  /** By the low bits of a stamp, the look that was last found. */
  private readonly recent: (Look | undefined)[] = Array.from({ length: RECENT });
  private readonly surfaces: Surface[] = [];
  private surfaceCount = 0;
  /** A bit for each blend mode that a quad has had, and all the bits of their states. */
  private blends = 0;
  private states = 0;
  private isThin = false;
  private tableResets = 0;

  /** @param kept - `KEPT_SPRITES` or `KEPT_TILES`. */
  constructor(keeper: Keeper, kept: number) {
    const { gpu } = keeper.batcher;
    this.keeper = keeper;
    this.kept = kept;
    this.records = new DataTexture(gpu, RECORD_UNIT, RECORD);
    this.slots = new DataTexture(gpu, SLOT_UNIT, SLOT);
    this.places = new DataTexture(gpu, PLACE_UNIT, PLACE);
  }

  get isRefused(): boolean {
    return this.keeper.frameNumber < this.refusedUntil;
  }

  /** Forgets every quad, and makes room for this many. Like the next two, it may refuse them. */
  reset(count: number): void {
    const { gpu } = this.keeper.batcher;
    const { capacity } = this.records;
    if (count > capacity || count < capacity / 4 - 512) {
      this.release();
      const room = count + (count >> 3);
      if (room > gpu.mostItems || gpu.bytes + room * BYTES_EACH > this.keeper.budget) return this.refuse();
      for (const data of [this.records, this.slots, this.places]) data.resize(room);
      gpu.bytes += this.records.capacity * BYTES_EACH;
      this.slotWords = new Uint32Array(this.records.capacity);
      this.lookOf = Array.from({ length: this.records.capacity });
    }
    this.truncate(0);
    this.forgetLooks();
  }

  /** Finds this frame's slot for each look. False if one differs, so that every quad must be written again. */
  refresh(): boolean {
    const { looks } = this;
    this.keeper.batcher.reserve(0);
    this.tableResets = this.keeper.batcher.table.resets;
    this.surfaceCount = 0;
    this.isThin = false;
    for (let i = looks.length - 1; i >= 0; i--) {
      const look = looks[i]!;
      const { slot } = look;
      if (!look.users) this.dropLook(i);
      else if (!this.isOneSize(look) || this.open(look) !== slot) return false;
    }
    return this.records.capacity > 0;
  }

  /** Replaces quads with the records from `record` on. */
  write(first: number, count: number, source: RecordSource, record: number): void {
    if (this.isRefused) return;
    const { lookOf, slotWords, recent } = this;
    const { i32, f32 } = source;
    let { blends, states } = this;
    for (let quad = first, at = record; quad < first + count; quad++, at += RECORD_WORDS) {
      const state = i32[at + STATE]!;
      const old = lookOf[quad];
      if (old) old.users--;
      lookOf[quad] = undefined;
      slotWords[quad] = SOLID_SLOT;
      if (!state) continue;
      const across = f32[at + A]! * f32[at + A]! + f32[at + B]! * f32[at + B]!;
      const down = f32[at + C]! * f32[at + C]! + f32[at + D]! * f32[at + D]!;
      const stamp = i32[at + STAMP]!;
      let look = old?.stamp === stamp ? old : recent[stamp & (RECENT - 1)];
      const fits =
        look !== undefined &&
        look.stamp === stamp &&
        across >= look.leastAcross &&
        across <= look.mostAcross &&
        down >= look.leastDown &&
        down <= look.mostDown;
      if (!fits) look = recent[stamp & (RECENT - 1)] = this.findLook(source.pictureOf(at), f32, at);
      if (!look) return this.refuse();
      look.users++;
      lookOf[quad] = look;
      slotWords[quad] = look.slot;
      blends |= 1 << blendIn(state);
      states |= state;
    }
    this.end = Math.max(this.end, first + count);
    this.blends = blends;
    this.states = states;
    this.records.write(first, source.u32, record, count);
    this.slots.write(first, slotWords, first, count);
  }

  /** Lets go of the looks of the quads from `first` on. */
  truncate(first: number): void {
    const { lookOf } = this;
    for (; this.end > first; lookOf[this.end] = undefined) {
      const look = lookOf[--this.end];
      if (look) look.users--;
    }
  }

  /** Draws some of the quads, after all that the batcher has. False if they have to be drawn the ordinary way. */
  add(first: number, end: number): boolean {
    const { batcher } = this.keeper;
    const { layer } = this;
    if (this.isRefused || this.tableResets !== batcher.table.resets) return false;
    // On an opaque target, adding is normal blending with no opacity, which the shader sees to.
    const adds = batcher.isOpaque && this.blends & (1 << ADD);
    const blends = adds ? (this.blends ^ adds) | (1 << NORMAL) : this.blends || 1 << NORMAL;
    const mode = 31 - Math.clz32(blends);
    const takesOneCall = blends === 1 << mode && mode !== ERASE && (mode !== MULTIPLY || batcher.isOpaque);
    if (!takesOneCall || this.surfaceCount > batcher.gpu.units) {
      this.refuse();
      return false;
    }
    const pass = batcher.addPass(this);
    for (; pass.units < this.surfaceCount; pass.units++)
      pass.textures[pass.units] = this.surfaces[pass.units]!;
    const isSoft = this.isThin || layer[B] !== 0 || layer[C] !== 0;
    pass.needs = (this.states & (SOFT | FLASHES)) | (isSoft ? SOFT : 0);
    pass.add(first);
    pass.add(mode);
    pass.add(end);
    return true;
  }

  draw(pass: Pass): void {
    this.keeper.batcher.gpu.pipeline(QuadPipeline).draw(pass, this);
  }

  refuse(): void {
    // A pass of these quads may be waiting.
    this.keeper.batcher.submit();
    this.release();
    this.refusedUntil = this.keeper.frameNumber + FRAMES_REFUSED;
  }

  release(): void {
    this.keeper.batcher.gpu.bytes -= this.records.capacity * BYTES_EACH;
    for (const data of [this.records, this.slots, this.places]) data.release();
    this.lookOf = [];
    this.end = 0;
    this.slotWords = new Uint32Array(0);
    this.forgetLooks();
  }

  private forgetLooks(): void {
    this.looksByKey.clear();
    for (let i = 0; i < RECENT; i++) this.recent[i] = undefined;
    this.looks.length = this.surfaceCount = this.blends = this.states = 0;
  }

  private dropLook(index: number): void {
    const { looks } = this;
    this.looksByKey.delete(keyOf(looks[index]!.picture, looks[index]!.halvings));
    this.recent[looks[index]!.stamp & (RECENT - 1)] = undefined;
    looks[index] = looks[looks.length - 1]!;
    looks.pop();
  }

  /** Undefined if the picture cannot be drawn, or there are too many. */
  private findLook(picture: Picture | undefined, f32: Float32Array, at: number): Look | undefined {
    if (!picture) return undefined;
    const across = f32[at + A]! * f32[at + A]! + f32[at + B]! * f32[at + B]!;
    const down = f32[at + C]! * f32[at + C]! + f32[at + D]! * f32[at + D]!;
    axes[A] = across;
    axes[D] = down;
    const halvings = this.halvingsOf(picture);
    let look = this.looksByKey.get(keyOf(picture, halvings));
    if (look?.stamp !== picture.stamp) {
      look = new Look(picture);
      look.halvings = halvings;
      if (this.looks.push(look) > MOST_LOOKS || this.open(look) === NO_SLOT) return undefined;
      this.looksByKey.set(keyOf(picture, halvings), look);
    }
    look.leastAcross = Math.min(look.leastAcross, across);
    look.leastDown = Math.min(look.leastDown, down);
    look.mostAcross = Math.max(look.mostAcross, across);
    look.mostDown = Math.max(look.mostDown, down);
    return look;
  }

  /** Whether its largest and its smallest quads still call for one copy, and the same as before. */
  private isOneSize(look: Look): boolean {
    axes[A] = look.leastAcross;
    axes[D] = look.leastDown;
    if (this.halvingsOf(look.picture) !== look.halvings) return false;
    axes[A] = look.mostAcross;
    axes[D] = look.mostDown;
    return this.halvingsOf(look.picture) === look.halvings;
  }

  /** For a quad whose squared lengths in the layer's space are in `axes`. */
  private halvingsOf(picture: Picture): number {
    const { layer } = this;
    axes[A] = Math.sqrt(axes[A]! * (layer[A]! * layer[A]! + layer[B]! * layer[B]!));
    axes[D] = Math.sqrt(axes[D]! * (layer[C]! * layer[C]! + layer[D]! * layer[D]!));
    if (axes[A] < 1 || axes[D] < 1) this.isThin = true;
    return this.keeper.slots.halvingsOf(picture, axes, 0, this.kept !== KEPT_SPRITES);
  }

  private open(look: Look): number {
    const { surfaces } = this;
    const { batcher, slots, frame } = this.keeper;
    if (look.picture.texture.live) frame.showsLive = true;
    look.slot = batcher.table.isFull ? NO_SLOT : slots.lookUp(look.picture, look.halvings);
    const unit = surfaces.indexOf(slots.surface!);
    if (look.slot !== NO_SLOT && (unit < 0 || unit >= this.surfaceCount)) {
      if (unit >= 0) surfaces[unit] = surfaces[this.surfaceCount]!;
      surfaces[this.surfaceCount++] = slots.surface!;
    }
    return look.slot;
  }
}

/** Small enough not to be boxed, so two pictures may share one. */
function keyOf({ stamp }: Picture, halvings: number): number {
  return ((stamp << 8) | halvings) & 0x3fffffff;
}
