// Sprite records, quads and tilings, as instances.
import { heap } from '../../core/instance.js';
import { blendIn, OPS, RECORD_WORDS, STAMP, STATE, stateOf } from '../../core/records.js';
import type { Frame } from '../../draw/backend.js';
import { cutBox, newBox } from '../../draw/boxes.js';
import type { Tiling } from '../../draw/content.js';
import { isSmoothed, type Picture } from '../../draw/picture.js';
import { Placement } from '../../draw/placement.js';
import { QUAD_PICTURE, QUAD_WORDS, type QuadList } from '../../draw/quad-list.js';
import type { AffineTransform, Rect } from '../../geometry.js';
import { pictureOf } from '../pictures.js';
import { STAGED, WHOLE, type Batcher } from './batcher.js';
import type { Image, Images } from './images.js';
import { HARD_PIXELS, REPEATS, SNAPS, TURNED_ANTICLOCKWISE, TURNED_CLOCKWISE } from './shaders.js';

/** How many pictures' slots are remembered. It is a power of two. */
const REMEMBERED = 4096;
// What is remembered of each.
const KNOWN_STAMP = 0;
const KNOWN_PASS = 1;
const KNOWN_SLOT = 2;
const KNOWN_WORDS = 4;

const NO_SLOT = -1;
/** So few records are still in the processor's cache when they are sent, having just been read. */
const SENT_AT_ONCE = 4096;

export class Sprites {
  private readonly batcher: Batcher;
  private readonly images: Images;
  private readonly frame: Frame;
  /** Indexed by the low bits of a picture's stamp, so that the loop over records touches no object. */
  private readonly known = new Int32Array(REMEMBERED * KNOWN_WORDS);
  private readonly pixels = newBox();
  private readonly box = newBox();
  private readonly matrix = new Placement();

  constructor(batcher: Batcher, images: Images, frame: Frame) {
    this.batcher = batcher;
    this.images = images;
    this.frame = frame;
  }

  addRecords(record: number, end: number): number {
    const { batcher } = this;
    batcher.reserve((end - record) / RECORD_WORDS);
    while (record < end && !(stateOf(record) & OPS)) {
      const picture = pictureOf(record, this.frame);
      const blend = blendIn(stateOf(record));
      batcher.use(blend);
      if (
        picture &&
        (this.knownSlot(picture.stamp) !== NO_SLOT || this.addPicture(picture, blend) !== NO_SLOT)
      ) {
        const next = this.writeSlots(record, Math.min(end, record + SENT_AT_ONCE * RECORD_WORDS));
        batcher.addRecords(heap.i32, record, next);
        record = next;
      } else {
        record += RECORD_WORDS;
      }
    }
    return record;
  }

  addQuads(list: QuadList, blend: number): void {
    const { batcher } = this;
    const { i32: quads, count, pictures } = list;
    const end = count * QUAD_WORDS;
    batcher.reserve(count);
    batcher.use(blend);
    let undrawable: Picture | null = null;
    for (let quad = 0; quad < end;) {
      const picture: Picture = pictures[quads[quad + QUAD_PICTURE]!]!;
      if (
        picture !== undrawable &&
        (this.knownSlot(picture.stamp) !== NO_SLOT || this.addPicture(picture, blend) !== NO_SLOT)
      ) {
        const next = this.writeQuadSlots(list, quad, Math.min(end, quad + STAGED * QUAD_WORDS));
        batcher.addQuads(quads, quad, next, blend);
        quad = next;
      } else {
        undrawable = picture;
        quad += QUAD_WORDS;
      }
    }
  }

  /** One instance for the part in view, over a texture that repeats. */
  addTiling({ picture, tile, offset }: Tiling, at: Placement): void {
    const { batcher, pixels, box } = this;
    // Lookups stop at the edge of the box, so where the view cuts it, it takes in a tile more.
    box.x = at.view.x - Math.abs(tile.width);
    box.y = at.view.y - Math.abs(tile.height);
    box.width = at.view.width + 2 * Math.abs(tile.width);
    box.height = at.view.height + 2 * Math.abs(tile.height);
    pixels.x = pixels.y = 0;
    pixels.width = at.width;
    pixels.height = at.height;
    const image = cutBox(box, pixels) && this.images.ofTile(picture);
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
    const flags = REPEATS | (isSmoothed(picture.texture, at.pixelArt) ? 0 : HARD_PIXELS);
    const slot = batcher.addEntry(surface, pixels, WHOLE, flags);
    batcher.add(stretchOver(this.matrix, at, box), at.color, at.blend, slot);
  }

  /** Opens a pass of this blend mode, and adds an entry for the picture to it. */
  addEntry(picture: Picture, image: Image, blend: number, flags: number): number {
    const { batcher, pixels } = this;
    const { turn } = picture;
    pixels.x = image.x + picture.x * image.scaleX;
    pixels.y = image.y + picture.y * image.scaleY;
    pixels.width = (turn ? picture.height : picture.width) * image.scaleX;
    pixels.height = (turn ? picture.width : picture.height) * image.scaleY;
    if (turn) flags |= turn > 0 ? TURNED_CLOCKWISE : TURNED_ANTICLOCKWISE;
    batcher.use(blend);
    return batcher.addEntry(image.surface!, pixels, picture.trim ?? WHOLE, flags);
  }

  /** The slot that the picture with this stamp has in the open pass, if it has one. */
  private knownSlot(stamp: number): number {
    const { known } = this;
    const at = (stamp & (REMEMBERED - 1)) * KNOWN_WORDS;
    const isKnown = known[at + KNOWN_STAMP] === stamp && known[at + KNOWN_PASS] === this.batcher.passNumber;
    return isKnown ? known[at + KNOWN_SLOT]! : NO_SLOT;
  }

  /** Gives a picture a slot, unless it cannot be drawn. That may take another pass. */
  private addPicture(picture: Picture, blend: number): number {
    const { known } = this;
    const { stamp, texture } = picture;
    const image = picture.width > 0 && picture.height > 0 && this.images.of(texture);
    if (!image) return NO_SLOT;
    const flags = isSmoothed(texture, this.frame.pixelArt) ? 0 : HARD_PIXELS | SNAPS;
    const slot = this.addEntry(picture, image, blend, flags);
    const at = (stamp & (REMEMBERED - 1)) * KNOWN_WORDS;
    known[at + KNOWN_STAMP] = stamp;
    known[at + KNOWN_PASS] = this.batcher.passNumber;
    return (known[at + KNOWN_SLOT] = slot);
  }

  /** Goes on for as long as records can join the open pass as it is, and returns the first that cannot. */
  private writeSlots(record: number, end: number): number {
    const { slots, decidingBits } = this.batcher;
    const { i32 } = heap;
    const state = i32[record + STATE]!;
    let instance = this.batcher.count;
    let stamp = ~i32[record + STAMP]!;
    let slot = 0;
    for (; record < end && !((i32[record + STATE]! ^ state) & decidingBits); record += RECORD_WORDS) {
      if (i32[record + STAMP] !== stamp) {
        stamp = i32[record + STAMP]!;
        slot = this.knownSlot(stamp);
        if (slot === NO_SLOT) break;
      }
      slots[instance++] = slot;
    }
    return record;
  }

  /** The same for quads, which can join for as long as their pictures have slots. */
  private writeQuadSlots({ i32, pictures }: QuadList, quad: number, end: number): number {
    const { slots } = this.batcher;
    for (let instance = this.batcher.count; quad < end; quad += QUAD_WORDS) {
      const slot = this.knownSlot(pictures[i32[quad + QUAD_PICTURE]!]!.stamp);
      if (slot === NO_SLOT) break;
      slots[instance++] = slot;
    }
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
