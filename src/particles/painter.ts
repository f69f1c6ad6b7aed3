// Has the compositor's module work out an emitter's particles: their bounds each step, and their commands each frame.
import * as layout from '../../assembly/layout.js';
import { ADDITIVE } from '../../assembly/raster/layout.js';
import * as block from '../../assembly/raster/particle-layout.js';
import type { Picture } from '../draw/picture.js';
import type { Address } from '../core/exports.js';
import { core, heap } from '../core/instance.js';
import { composite, reserveCommands } from '../render/compositor/compositor.js';
import { imageOf } from '../render/compositor/images.js';
import { raster, rasterHeap, startRaster } from '../core/raster.js';
import { setFlag } from '../scene/fields.js';
import type { NodeHandle } from '../scene/handle.js';
import { setPainter, type Painter, type PaintTarget, type Tint } from '../scene/paint.js';
import { addressOf } from '../core/parking.js';
import type { Births } from './births.js';
import { colorLevels, drawOneByOne } from './one-by-one.js';

/** The numbers of the blend modes that the compositor has. */
const NORMAL = 0;
const ADD = 1;

// Every emitter's block passes through this one area, so no emitter holds any of the module's memory.
let workArea: Address = 0;
let workAreaSize = 0;

function load({ words }: Births): Address {
  if (words.byteLength > workAreaSize) {
    const larger = raster.allocate(words.byteLength);
    raster.release(workArea, workAreaSize);
    workArea = larger;
    workAreaSize = words.byteLength;
  }
  rasterHeap.i32.set(words, workArea >> 2);
  return workArea;
}

export class ParticlePainter implements Painter {
  /** How many particles are alive. */
  count = 0;
  private readonly picture: Picture;
  private readonly births: Births;
  private readonly colorLevels: number;

  constructor(picture: Picture, births: Births, colorDimensions: number) {
    startRaster();
    this.picture = picture;
    this.births = births;
    this.colorLevels = colorLevels(picture, colorDimensions);
  }

  get live(): boolean {
    return this.picture.texture.live;
  }

  /** Counts the particles and bounds them. It asks for a redraw only if they have `changed` or some have died. */
  refresh(node: NodeHandle, changed: boolean): void {
    const { words } = this.births;
    const emitter = load(this.births);
    const count = raster.measureParticles(emitter);
    words[block.OLDEST / 4] = rasterHeap.i32[(emitter + block.OLDEST) >> 2]!;
    words[block.SPAN / 4] = rasterHeap.i32[(emitter + block.SPAN) >> 2]!;
    if (count === this.count && !(changed && count)) return;
    this.count = count;
    setPainter(node, count ? this : undefined);
    setFlag(node, layout.HAS_INK, count > 0);
    // Not by setInk, which would make garbage in every step.
    const ink = (core.ensureExtras(addressOf(node)) + layout.INK) >> 3;
    const bounds = (emitter + block.BOUNDS) >> 2;
    if (count) for (let side = 0; side < 4; side++) heap.f64[ink + side] = rasterHeap.f32[bounds + side]!;
  }

  paint(_context: CanvasRenderingContext2D, color: number, tint: Tint, target: PaintTarget): void {
    const { births, picture } = this;
    const { record } = target;
    const blend = (heap.i32[record + layout.RECORD_STATE / 4]! >> layout.STATE_BLEND_SHIFT) & 7;
    births.words[block.NODE_COLOR / 4] = color;
    for (let i = 0; i < 6; i++) {
      births.floats[block.TO_DEVICE / 4 + i] = heap.f32[record + layout.RECORD_A / 4 + i]!;
    }
    const commands = reserveCommands(births.span);
    const image = blend === NORMAL || blend === ADD ? imageOf(picture) : 0;
    const count = raster.writeParticles(load(births), commands, image + (blend === ADD ? ADDITIVE : 0));
    if (image && composite(target, commands, count)) return;
    drawOneByOne(target, commands, count, picture, tint, this.colorLevels);
  }
}
