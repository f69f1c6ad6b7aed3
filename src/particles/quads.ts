// Has the kernels work out an emitter's particles: their bounds each step, and their quads each frame.
import * as layout from '../../assembly/layout.js';
import { COMMAND_SIZE } from '../../assembly/raster/layout.js';
import * as block from '../../assembly/raster/particle-layout.js';
import type { Quads, QuadWriter } from '../draw/content.js';
import type { Picture, PixelSource } from '../draw/picture.js';
import type { Placement } from '../draw/placement.js';
import { EXACT_COLORS } from '../draw/quad-list.js';
import type { Address } from '../core/exports.js';
import { core, heap } from '../core/instance.js';
import { QUADS } from '../paint/kinds.js';
import { kernels, kernelHeap, startKernels } from './kernels.js';
import { setFlag } from '../scene/fields.js';
import type { NodeHandle } from '../scene/handle.js';
import { setContent } from '../scene/content.js';
import { addressOf } from '../core/parking.js';
import type { Births } from './births.js';

/** One emitter's share of the pixel cache, when its particles are drawn one by one. */
const TINT_BYTES = 16 << 20;

// Every emitter's block passes through this one area, so no emitter holds any of the module's memory.
let workArea: Address = 0;
let workAreaSize = 0;

/** Copies the block in, with room after it for so many commands. */
function load({ words }: Births, commands: number): Address {
  const size = words.byteLength + commands * COMMAND_SIZE;
  if (size > workAreaSize) {
    const larger = kernels.allocate(size * 2);
    kernels.release(workArea, workAreaSize);
    workArea = larger;
    workAreaSize = size * 2;
  }
  kernelHeap.i32.set(words, workArea >> 2);
  return workArea;
}

/**
 * How many levels a channel may have. Every colour costs a tinted copy of the picture, and a line through the colour
 * cube meets up to 3n cells of n a side, and a plane about 2n².
 */
function colorLevels({ width, height }: Picture, dimensions: number): number {
  if (!dimensions) return EXACT_COLORS;
  const copies = TINT_BYTES / (width * height * 4);
  const levels = dimensions === 1 ? Math.min(32, copies / 3) : Math.min(16, Math.sqrt(copies / 2));
  return Math.max(4, Math.floor(levels));
}

export class ParticleQuads implements Quads {
  readonly kind = QUADS;
  readonly boxy = false;
  readonly seamless = false;
  readonly textures: readonly PixelSource[];
  /** How many particles are alive. */
  count = 0;
  private readonly picture: Picture;
  private readonly births: Births;
  private readonly colorLevels: number;

  constructor(picture: Picture, births: Births, colorDimensions: number) {
    startKernels();
    this.picture = picture;
    this.textures = [picture.texture];
    this.births = births;
    this.colorLevels = colorLevels(picture, colorDimensions);
  }

  /** Counts the particles and bounds them. It asks for a redraw only if they have `changed` or some have died. */
  refresh(node: NodeHandle, changed: boolean): void {
    const { words } = this.births;
    const emitter = load(this.births, 0);
    const count = kernels.measureParticles(emitter);
    words[block.OLDEST / 4] = kernelHeap.i32[(emitter + block.OLDEST) >> 2]!;
    words[block.SPAN / 4] = kernelHeap.i32[(emitter + block.SPAN) >> 2]!;
    if (count === this.count && !(changed && count)) return;
    this.count = count;
    setContent(node, count ? this : undefined);
    setFlag(node, layout.HAS_INK, count > 0);
    // Not by setInk, which would make garbage in every step.
    const ink = (core.ensureExtras(addressOf(node)) + layout.INK) >> 3;
    const bounds = (emitter + block.BOUNDS) >> 2;
    if (count) for (let side = 0; side < 4; side++) heap.f64[ink + side] = kernelHeap.f32[bounds + side]!;
  }

  write(out: QuadWriter, at: Placement): void {
    const { births } = this;
    const { floats } = births;
    births.words[block.NODE_COLOR / 4] = at.color;
    floats[block.TO_DEVICE / 4] = at.a;
    floats[block.TO_DEVICE / 4 + 1] = at.b;
    floats[block.TO_DEVICE / 4 + 2] = at.c;
    floats[block.TO_DEVICE / 4 + 3] = at.d;
    floats[block.TO_DEVICE / 4 + 4] = at.tx;
    floats[block.TO_DEVICE / 4 + 5] = at.ty;
    const emitter = load(births, births.span);
    const commands = emitter + births.words.byteLength;
    const count = kernels.writeParticles(emitter, commands, 0);
    out.addCommands(this.picture, kernelHeap.i32, commands >> 2, count, this.colorLevels);
  }
}
