// Finds the slot for each picture that a pass draws, and remembers it in a form that touches no object.
import type { Frame } from '../../draw/backend.js';
import { isSmoothed, type Picture } from '../../draw/picture.js';
import { halvingsOf, MOST_TEXELS_A_PIXEL, shrunk } from '../../paint/shrunk.js';
import type { Batcher } from './batcher.js';
import type { Images } from './images.js';
import { HARD_PIXELS, SNAPS } from './shaders.js';
import type { Surface } from './surface.js';

export const NO_SLOT = -1;

/** How many pictures, at each of their sizes, are remembered. It is a power of two. */
const REMEMBERED = 4096;
// What is remembered of each.
const STAMP = 0;
const HALVINGS = 1;
const PASS = 2;
export const SLOT = 3;
/** For a picture at full size: the squares of the sides under which a sprite's record needs a closer look. */
export const LEAST_ACROSS = 4;
export const LEAST_DOWN = 5;
const WORDS = 6;

export class Slots {
  /** Two views of what is remembered. */
  readonly i32 = new Int32Array(REMEMBERED * WORDS).fill(-1);
  readonly f32 = new Float32Array(this.i32.buffer);
  /** Where the picture that was last looked up lies. */
  surface: Surface | null = null;
  private readonly batcher: Batcher;
  private readonly images: Images;
  private readonly frame: Frame;

  constructor(batcher: Batcher, images: Images, frame: Frame) {
    this.batcher = batcher;
    this.images = images;
    this.frame = frame;
  }

  /** Where the words about a picture start, or -1 if the open pass has not met it. */
  find(stamp: number, halvings: number): number {
    const { i32 } = this;
    const at = placeOf(stamp, halvings);
    const isIt = i32[at + STAMP] === stamp && i32[at + HALVINGS] === halvings;
    return isIt && i32[at + PASS] === this.batcher.passNumber ? at : -1;
  }

  /** The slot that the open pass has for a picture, if it has one. */
  known(picture: Picture, halvings: number): number {
    const at = this.find(picture.stamp, halvings);
    return at < 0 ? NO_SLOT : this.i32[at + SLOT]!;
  }

  /** As in shrunk.ts, but hard pixels stay as they are. */
  halvingsOf(picture: Picture, f32: Float32Array, at: number, trimmed: boolean): number {
    return isSmoothed(picture.texture, this.frame.pixelArt) ? halvingsOf(picture, f32, at, trimmed) : 0;
  }

  /**
   * Opens a run of this blend mode that can draw the picture, and returns its slot. That may upload it and take another
   * pass. Reserve room in the batcher first.
   */
  open(picture: Picture, halvings: number, blend: number): number {
    const { batcher } = this;
    batcher.use(blend);
    const known = this.known(picture, halvings);
    const slot = known === NO_SLOT ? this.lookUp(picture, halvings) : NO_SLOT;
    if (slot === NO_SLOT) return known;
    // An upload may have ended the pass.
    batcher.use(blend);
    batcher.read(this.surface!);
    const isSmooth = isSmoothed(picture.texture, this.frame.pixelArt);
    if (halvings && this.find(picture.stamp, 0) < 0) this.remember(picture, 0, NO_SLOT, isSmooth);
    this.remember(picture, halvings, slot, isSmooth);
    return slot;
  }

  /** The slot that a picture has in any pass, and sets `surface`. That may upload it. The table must have room. */
  lookUp(picture: Picture, halvings: number): number {
    const { images } = this;
    if (!(picture.width > 0 && picture.height > 0)) return NO_SLOT;
    const half = shrunk(picture, halvings);
    // A copy that cannot be read says nothing, so that the error names the original.
    const halfImage = half === picture ? null : images.of(half, false);
    const image = halfImage ?? images.of(picture, true);
    if (!image) return NO_SLOT;
    this.surface = image.surface;
    const flags = isSmoothed(picture.texture, this.frame.pixelArt) ? 0 : HARD_PIXELS | SNAPS;
    return this.batcher.table.slotOf(halfImage ? half : picture, image, flags);
  }

  private remember(picture: Picture, halvings: number, slot: number, isSmooth: boolean): void {
    const { i32, f32 } = this;
    const { stamp, trim } = picture;
    const at = placeOf(stamp, halvings);
    i32[at + STAMP] = stamp;
    i32[at + HALVINGS] = halvings;
    i32[at + PASS] = this.batcher.passNumber;
    i32[at + SLOT] = slot;
    // A little more, so that rounding never hides one. Under one pixel, any record needs soft edges.
    const share = isSmooth ? 1.001 / MOST_TEXELS_A_PIXEL : 0;
    const across = (picture.width * share) / (trim ? trim.width : 1);
    const down = (picture.height * share) / (trim ? trim.height : 1);
    f32[at + LEAST_ACROSS] = Math.max(across * across, 1);
    f32[at + LEAST_DOWN] = Math.max(down * down, 1);
  }
}

function placeOf(stamp: number, halvings: number): number {
  return ((stamp + halvings * 97) & (REMEMBERED - 1)) * WORDS;
}
