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
import { kernels, kernelHeap, restartKernels, startKernels } from './kernels.js';
import { setFlag } from '../scene/fields.js';
import type { NodeHandle } from '../scene/handle.js';
import { setContent } from '../scene/content.js';
import { addressOf } from '../core/parking.js';
import type { Births } from './births.js';

// Drawn one by one, each colour costs a tinted copy. Colours along a line are few in any case. Where they cover a
// surface, more particles than this share copies, and are then off by at most 2 in 255.
const MOST_EXACT = 1024;
const SHARED_LEVELS = 64;
/** In bytes. A larger work area is given up once an eighth of it has been enough for so many uses. */
const ROOMY = 8 << 20;
const SLACK_USES = 600;

// Every emitter's block passes through this one area, so no emitter holds any of the module's memory.
let workArea: Address = 0;
let workAreaSize = 0;
let slackUses = 0;

/** Copies the block in, with room after it for so many commands. */
function load({ words }: Births, commands: number): Address {
  const size = words.byteLength + commands * COMMAND_SIZE;
  slackUses = workAreaSize > ROOMY && size * 8 < workAreaSize ? slackUses + 1 : 0;
  if (slackUses > SLACK_USES) {
    restartKernels();
    workArea = workAreaSize = 0;
  }
  if (size > workAreaSize) {
    kernels.release(workArea, workAreaSize);
    workArea = workAreaSize = 0;
    workArea = kernels.allocate(size * 2);
    workAreaSize = size * 2;
  }
  kernelHeap.i32.set(words, workArea >> 2);
  return workArea;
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
  private readonly colorDimensions: number;

  constructor(picture: Picture, births: Births, colorDimensions: number) {
    startKernels();
    this.picture = picture;
    this.textures = [picture.texture];
    this.births = births;
    this.colorDimensions = colorDimensions;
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
    const colorLevels = this.colorDimensions > 1 && count > MOST_EXACT ? SHARED_LEVELS : EXACT_COLORS;
    out.addCommands(this.picture, kernelHeap.i32, commands >> 2, count, colorLevels);
  }
}
