// Sprite records, quad lists and tilings, as quads for the batcher.
import { STRETCH } from '../../../assembly/layout.js';
import { heap } from '../../core/instance.js';
import {
  A,
  B,
  blendIn,
  C,
  D,
  endOfRecords,
  firstRecord,
  OPS,
  RECORD_WORDS,
  STAMP,
  STATE,
  stateOf,
} from '../../core/records.js';
import { projectStretch } from '../../core/stretches.js';
import type { Frame } from '../../draw/backend.js';
import { cutBox, newBox } from '../../draw/boxes.js';
import type { Tiling } from '../../draw/content.js';
import { isSmoothed, type Picture } from '../../draw/picture.js';
import { Placement } from '../../draw/placement.js';
import { QUAD_PICTURE, QUAD_WORDS, type QuadList } from '../../draw/quad-list.js';
import type { AffineTransform, Rect } from '../../geometry.js';
import { MOST_TEXELS_A_PIXEL, shrunk } from '../../paint/shrunk.js';
import { pictureOf } from '../pictures.js';
import type { Batcher } from './batcher.js';
import type { Images } from './images.js';
import type { Kept } from './kept.js';
import { STAGED } from './quad-stream.js';
import { FLASHES, HARD_PIXELS, REPEATS, SOFT } from './shaders.js';
import { LEAST_ACROSS, LEAST_DOWN, NO_SLOT, SLOT, type Slots } from './slots.js';

export class Sprites {
  private readonly batcher: Batcher;
  private readonly images: Images;
  private readonly slots: Slots;
  private readonly kept: Kept;
  private readonly frame: Frame;
  private readonly pixels = newBox();
  private readonly box = newBox();
  private readonly matrix = new Placement();
  private readonly axes = new Float32Array(4);

  constructor(batcher: Batcher, images: Images, slots: Slots, kept: Kept, frame: Frame) {
    this.batcher = batcher;
    this.images = images;
    this.slots = slots;
    this.kept = kept;
    this.frame = frame;
  }

  addRecords(record: number, end: number): number {
    const { batcher, slots } = this;
    while (record < end && !(stateOf(record) & OPS)) {
      if (stateOf(record) === STRETCH) {
        this.addStretch(record);
        record += RECORD_WORDS;
        continue;
      }
      const picture = pictureOf(record, this.frame);
      batcher.reserve((end - record) / RECORD_WORDS);
      const halvings = picture ? slots.halvingsOf(picture, heap.f32, record, false) : 0;
      if (picture && slots.open(picture, halvings, blendIn(stateOf(record))) !== NO_SLOT) {
        const next = this.writeSlots(record, Math.min(end, record + batcher.stream.bestRun * RECORD_WORDS));
        batcher.stream.addRecords(heap.i32, record, next);
        record = next;
      } else {
        record += RECORD_WORDS;
      }
    }
    return record;
  }

  addQuads(list: QuadList, blend: number): void {
    const { batcher, slots } = this;
    const { i32: quads, count, pictures } = list;
    const end = count * QUAD_WORDS;
    let undrawable: Picture | null = null;
    for (let quad = 0; quad < end;) {
      const picture: Picture = pictures[quads[quad + QUAD_PICTURE]!]!;
      const limit = Math.min(end, quad + STAGED * QUAD_WORDS);
      batcher.reserve((end - quad) / QUAD_WORDS);
      const halvings = slots.halvingsOf(picture, list.f32, quad, true);
      if (picture !== undrawable && slots.open(picture, halvings, blend) !== NO_SLOT) {
        const next = this.writeQuadSlots(list, quad, limit);
        batcher.stream.addQuads(quads, quad, next, blend);
        quad = next;
      } else {
        undrawable = picture;
        quad += QUAD_WORDS;
      }
    }
  }

  /** One quad for the part in view, over a texture that repeats. */
  addTiling({ picture, tile, offset }: Tiling, at: Placement): void {
    const { batcher, pixels, box, axes } = this;
    // Lookups stop at the edge of the box, so where the view cuts it, it takes in a tile more.
    box.x = at.view.x - Math.abs(tile.width);
    box.y = at.view.y - Math.abs(tile.height);
    box.width = at.view.width + 2 * Math.abs(tile.width);
    box.height = at.view.height + 2 * Math.abs(tile.height);
    pixels.x = pixels.y = 0;
    pixels.width = at.width;
    pixels.height = at.height;
    if (!cutBox(box, pixels)) return;
    axes[A] = at.a * tile.width;
    axes[B] = at.b * tile.width;
    axes[C] = at.c * tile.height;
    axes[D] = at.d * tile.height;
    const image = this.images.ofTile(shrunk(picture, this.slots.halvingsOf(picture, axes, 0, false)));
    if (!image) return;
    const surface = image.surface!;
    const cornerX = tile.width < 0 ? at.width - offset.x : offset.x;
    const cornerY = tile.height < 0 ? at.height - offset.y : offset.y;
    pixels.x = (((box.x - cornerX) % tile.width) / tile.width) * surface.width;
    pixels.y = (((cornerY - box.y - box.height) % tile.height) / tile.height) * surface.height;
    pixels.width = (box.width / tile.width) * surface.width;
    pixels.height = (box.height / tile.height) * surface.height;
    batcher.reserve(1);
    batcher.use(at.blend);
    batcher.read(surface);
    const flags = REPEATS | (isSmoothed(picture.texture, at.pixelArt) ? 0 : HARD_PIXELS);
    const slot = batcher.table.addPassing(surface, pixels, flags);
    batcher.add(stretchOver(this.matrix, at, box), at.color, at.blend, slot);
  }

  private addStretch(stretch: number): void {
    if (this.kept.addStretch(stretch)) return;
    projectStretch(stretch, this.frame);
    this.addRecords(firstRecord(), endOfRecords());
  }

  /** Goes on for as long as records can join the open run as it is, and returns the first that cannot. */
  private writeSlots(record: number, end: number): number {
    const { batcher, slots } = this;
    const { decidingBits, clip } = batcher;
    const { i32, f32 } = heap;
    const out = batcher.stream.slots;
    const firstState = i32[record + STATE]!;
    let place = batcher.stream.count;
    let stamp = ~i32[record + STAMP]!;
    let slot = NO_SLOT;
    let leastAcross = 0;
    let leastDown = 0;
    let states = 0;
    for (; record < end; record += RECORD_WORDS) {
      const state = i32[record + STATE]!;
      if ((state ^ firstState) & decidingBits) break;
      if (i32[record + STAMP] !== stamp) {
        const known = slots.find((stamp = i32[record + STAMP]!), 0);
        if (known < 0) break;
        slot = slots.i32[known + SLOT]!;
        leastAcross = slots.f32[known + LEAST_ACROSS]!;
        leastDown = slots.f32[known + LEAST_DOWN]!;
      }
      const a = f32[record + A]!;
      const d = f32[record + D]!;
      let own = slot;
      // Most records are large enough by these two alone.
      const isSmall =
        (a * a < leastAcross && a * a + f32[record + B]! * f32[record + B]! < leastAcross) ||
        (d * d < leastDown && d * d + f32[record + C]! * f32[record + C]! < leastDown);
      if (isSmall) {
        const picture = pictureOf(record, this.frame);
        own = picture ? slots.known(picture, slots.halvingsOf(picture, f32, record, false)) : NO_SLOT;
        if (a * a < 1 || d * d < 1) states |= SOFT;
      }
      if (own === NO_SLOT) break;
      out[place++] = own | clip;
      states |= state;
    }
    batcher.pass!.needs |= states & (SOFT | FLASHES);
    return record;
  }

  /** The same for quads, which can join for as long as their pictures have slots. */
  private writeQuadSlots({ i32, f32, pictures }: QuadList, quad: number, end: number): number {
    const { batcher, slots } = this;
    const { clip } = batcher;
    const out = batcher.stream.slots;
    // A little more, so that rounding never hides a shrunk one.
    const share = 1.001 / MOST_TEXELS_A_PIXEL;
    let needs = 0;
    for (let place = batcher.stream.count; quad < end; quad += QUAD_WORDS) {
      const picture = pictures[i32[quad + QUAD_PICTURE]!]!;
      const a = f32[quad + A]!;
      const b = f32[quad + B]!;
      const c = f32[quad + C]!;
      const d = f32[quad + D]!;
      const across = picture.width * share;
      const down = picture.height * share;
      const isSmall = a * a + b * b < across * across || c * c + d * d < down * down;
      const slot = slots.known(picture, isSmall ? slots.halvingsOf(picture, f32, quad, true) : 0);
      if (slot === NO_SLOT) break;
      if (b !== 0 || c !== 0 || a * a < 1 || d * d < 1) needs = SOFT;
      out[place++] = slot | clip;
    }
    batcher.pass!.needs |= needs;
    return quad;
  }
}

/** Sets `out` to take the unit square, from its top left, to a box in a node's space and on to device pixels. */
export function stretchOver(out: AffineTransform, at: Placement, box: Rect): AffineTransform {
  const top = box.y + box.height;
  out.a = at.a * box.width;
  out.b = at.b * box.width;
  out.c = -at.c * box.height;
  out.d = -at.d * box.height;
  out.tx = at.tx + at.a * box.x + at.c * top;
  out.ty = at.ty + at.b * box.x + at.d * top;
  return out;
}
