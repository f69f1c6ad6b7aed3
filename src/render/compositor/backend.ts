// The canvas back end, with crowds of sprites and quads handed to the compositor where that pays.
import * as command from '../../../assembly/raster/layout.js';
import { heap } from '../../core/instance.js';
import { rasterHeap, startRaster } from '../../core/raster.js';
import * as records from '../../core/records.js';
import { ADD, NORMAL } from '../../draw/blend.js';
import type { Group, Tiling, Vector } from '../../draw/content.js';
import { isSmoothed, type Picture } from '../../draw/picture.js';
import type { Placement } from '../../draw/placement.js';
import * as quad from '../../draw/quad-list.js';
import type { Rect } from '../../geometry.js';
import { CanvasBackend } from '../canvas/backend.js';
import { pictureOf } from '../pictures.js';
import { composite, reserveCommands } from './compositor.js';
import { imageOf } from './images.js';

const { RECORD_WORDS } = records;
/** Fewer than this never pay for an upload, so their pictures are not even read. */
const FEWEST = 16;

export class CompositorBackend extends CanvasBackend {
  /** For each open group, whether it or one around it is a batch. */
  private readonly batches: boolean[] = [];
  private showsBatch = false;

  /** A batch chooses how to paint from all its sprites, so a patch of it could differ slightly from the rest. */
  override get canPatch(): boolean {
    return !this.showsBatch;
  }

  private get inBatch(): boolean {
    return this.batches.at(-1) === true;
  }

  override begin(record: number, end: number, patched: boolean): void {
    this.showsBatch = false;
    super.begin(record, end, patched);
  }

  override push(group: Group, at: Placement): void {
    this.batches.push(this.inBatch || group.batch === true);
    this.showsBatch ||= this.inBatch;
    super.push(group, at);
  }

  override pop(): void {
    this.batches.pop();
    super.pop();
  }

  override sprites(record: number, end: number): number {
    if (!this.inBatch) return super.sprites(record, end);
    let last = record;
    while (last < end && !(records.stateOf(last) & records.OPS)) last += RECORD_WORDS;
    /** Records from here on are still to be painted. */
    let pending = record;
    const total = (last - record) / RECORD_WORDS;
    if (total >= FEWEST) {
      startRaster();
      const list = reserveCommands(total);
      while (record < last) {
        const count = this.writeSprites(list >> 2, record, last);
        if (count >= FEWEST) {
          this.drawUnbatched(pending, record);
          pending = composite(this.target, this.frame, list, count) ? record + count * RECORD_WORDS : record;
        }
        record += (count + 1) * RECORD_WORDS;
      }
    }
    this.drawUnbatched(pending, last);
    return last;
  }

  override quads(list: quad.QuadList, at: Placement): void {
    const { frame } = this;
    if (list.particles && at.blend <= ADD && this.compositeQuads(list, at.blend)) return;
    if (list.particles) frame.unbatched += list.count;
    else if (this.inBatch) frame.unbatched++;
    super.quads(list, at);
  }

  override tiling(content: Tiling, at: Placement): void {
    if (this.inBatch) this.frame.unbatched++;
    super.tiling(content, at);
  }

  override vector(content: Vector, at: Placement): void {
    if (this.inBatch) this.frame.unbatched++;
    super.vector(content, at);
  }

  override solid(at: Placement): void {
    if (this.inBatch) this.frame.unbatched++;
    super.solid(at);
  }

  private drawUnbatched(record: number, end: number): void {
    this.frame.unbatched += (end - record) / RECORD_WORDS;
    super.sprites(record, end);
  }

  /** 0 if the compositor cannot draw it. */
  private imageFor(picture: Picture): number {
    const { pixelArt } = this.frame;
    return isSmoothed(picture.texture, pixelArt) === pixelArt ? 0 : imageOf(picture);
  }

  private compositeQuads(list: quad.QuadList, blend: number): boolean {
    const commands = reserveCommands(list.count);
    const image = list.count && this.imageFor(list.pictures[0]!);
    if (!image) return false;
    const { i32 } = rasterHeap;
    for (let from = 0, to = commands >> 2; from < list.count * quad.QUAD_WORDS; from++, to++) {
      const isImage = from % quad.QUAD_WORDS === quad.QUAD_PICTURE;
      i32[to] = isImage ? image | (blend === NORMAL ? 0 : command.ADDITIVE) : list.i32[from]!;
    }
    return composite(this.target, this.frame, commands, list.count);
  }

  /** Stops at the first record that the compositor cannot take. Returns how many it wrote. */
  private writeSprites(first: number, record: number, end: number): number {
    const words = heap.i32;
    let at = first;
    while (record < end) {
      const picture = pictureOf(record, this.frame);
      const image =
        picture && records.blendIn(words[record + records.STATE]!) <= ADD && this.imageFor(picture);
      if (!image) break;
      const { i32 } = rasterHeap;
      do {
        const blend = records.blendIn(words[record + records.STATE]!);
        if (blend > ADD) break;
        for (let i = 0; i < 6; i++) i32[at + quad.QUAD_A + i] = words[record + records.A + i]!;
        i32[at + quad.QUAD_PICTURE] = image | (blend & command.ADDITIVE);
        i32[at + quad.QUAD_COLOR] = words[record + records.COLOR]!;
        if (picture.trim) applyTrim(at, picture.trim);
        at += quad.QUAD_WORDS;
        record += RECORD_WORDS;
      } while (record < end && words[record + records.STAMP] === picture.stamp);
    }
    return (at - first) / quad.QUAD_WORDS;
  }
}

/** Narrows a command's matrix from the content box to the part that has pixels. */
function applyTrim(at: number, { x, y, width, height }: Rect): void {
  const { f32 } = rasterHeap;
  for (let axis = at; axis < at + 2; axis++) {
    const across = f32[axis + quad.QUAD_A]!;
    const down = f32[axis + quad.QUAD_C]!;
    f32[axis + quad.QUAD_TX]! += across * x + down * y;
    f32[axis + quad.QUAD_A] = across * width;
    f32[axis + quad.QUAD_C] = down * height;
  }
}
