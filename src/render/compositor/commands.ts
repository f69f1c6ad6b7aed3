// The list of commands (assembly/raster/layout.ts) that a back end gathers before it has them composited.
// It is kept outside the compositor's memory, because drawing can run a game's code, and that another stage.
import * as core from '../../../assembly/layout.js';
import * as layout from '../../../assembly/raster/layout.js';
import type { Address } from '../../core/exports.js';
import { heap } from '../../core/instance.js';
import { blendIn, COLOR, flashOf, OPS, RECORD_WORDS, STAMP, STATE } from '../../core/records.js';
import type { Frame } from '../../draw/backend.js';
import { newBox } from '../../draw/boxes.js';
import type { TiledQuad } from '../../draw/content.js';
import { isSmoothed, type Picture } from '../../draw/picture.js';
import type { Placement } from '../../draw/placement.js';
import {
  QUAD_A,
  QUAD_B,
  QUAD_C,
  QUAD_COLOR,
  QUAD_D,
  QUAD_PICTURE,
  QUAD_TX,
  QUAD_TY,
  QUAD_WORDS,
  type QuadList,
} from '../../draw/quad-list.js';
import type { AffineTransform, Rect } from '../../geometry.js';
import { shelfOf } from '../../paint/pixel-cache.js';
import { halvingsOf, MOST_TEXELS_A_PIXEL, shrunk } from '../../paint/shrunk.js';
import { isDrawable, pictureOf } from '../pictures.js';
import { imageOf, imageWordOf, obstacleTo, shareUnreadability, texelsIn } from './images.js';
import { noteLists } from './memory.js';

export const NO_CLIP = -1;
/** A list of more words than this shrinks, once it has been far too large for so many uses. */
const ROOMY = 1 << 18;
const SLACK_USES = 300;

const window = /* @__PURE__ */ newBox();

export class Commands {
  /** Two views of the same words. Adding may replace them. */
  i32 = new Int32Array(0);
  f32 = new Float32Array(0);
  words = 0;
  /** The first word of the clip that new commands get. */
  clip = NO_CLIP;
  /** The picture that last could not be added. */
  refused: Picture | undefined;
  private isOpen = false;
  private slackUses = 0;

  clear(): void {
    const { length } = this.i32;
    this.slackUses = length > ROOMY && length > this.words * 8 ? this.slackUses + 1 : 0;
    this.words = 0;
    this.clip = NO_CLIP;
    if (this.slackUses > SLACK_USES) this.resize(0);
    if (this.isOpen) noteLists(-1);
    this.isOpen = false;
  }

  /** Adds sprite records. Returns `end`, or the first that is not a sprite's or whose image cannot be had. */
  addSprites(record: number, end: number, frame: Frame): number {
    const { i32: from, f32: matrices } = heap;
    while (record < end && !(from[record + STATE]! & OPS)) {
      const picture = pictureOf(record, frame);
      if (!picture) {
        record += RECORD_WORDS;
        continue;
      }
      const { stamp, trim } = picture;
      const isPlain = this.clip === NO_CLIP && picture.onTexels && !trim;
      const leastWidth = picture.width / MOST_TEXELS_A_PIXEL;
      const leastHeight = picture.height / MOST_TEXELS_A_PIXEL;
      let image = 0;
      do {
        const state = from[record + STATE]!;
        const color = from[record + COLOR]!;
        const isWhole =
          Math.abs(matrices[record + QUAD_A]!) >= leastWidth &&
          Math.abs(matrices[record + QUAD_D]!) >= leastHeight;
        if (
          isPlain &&
          isWhole &&
          !(state & core.FLASHED) &&
          (image ||= imageWordOf(picture, frame.pixelArt))
        ) {
          this.addCopy(from, record, image | blendIn(state), color);
        } else {
          const word = this.prepare(
            picture,
            halvingsOf(picture, matrices, record, false),
            flashOf(record),
            frame,
          );
          if (!word) return record;
          this.addCopy(from, record, word | blendIn(state), color);
          if (trim) this.applyTrim(trim);
        }
        record += RECORD_WORDS;
      } while (record < end && from[record + STAMP] === stamp && !(from[record + STATE]! & OPS));
    }
    return record;
  }

  /** Adds all of a list, or none of it if an image cannot be had. */
  addQuads({ i32, f32, count, pictures }: QuadList, blend: number, frame: Frame): boolean {
    const { words } = this;
    for (let at = 0, end = count * QUAD_WORDS; at < end;) {
      const shown = i32[at + QUAD_PICTURE]!;
      const picture = pictures[shown]!;
      const isPlain = this.clip === NO_CLIP && picture.onTexels;
      const leastWidth = picture.width / MOST_TEXELS_A_PIXEL;
      const leastHeight = picture.height / MOST_TEXELS_A_PIXEL;
      let lastHalvings = -1;
      let word = 0;
      do {
        const isWhole =
          Math.abs(f32[at + QUAD_A]!) >= leastWidth && Math.abs(f32[at + QUAD_D]!) >= leastHeight;
        const halvings = isWhole ? 0 : halvingsOf(picture, f32, at, true);
        if (!isPlain || halvings !== lastHalvings)
          word =
            (isPlain && isWhole && imageWordOf(picture, frame.pixelArt)) ||
            this.prepare(picture, halvings, 0, frame);
        lastHalvings = halvings;
        if (word) this.addCopy(i32, at, word | blend, i32[at + QUAD_COLOR]!);
        else if (isDrawable(picture.texture)) {
          this.words = words;
          return false;
        }
        at += QUAD_WORDS;
      } while (at < end && i32[at + QUAD_PICTURE] === shown);
    }
    return true;
  }

  /** The matrix takes the unit square to device pixels. `imageWord` has the blend mode, and what `addExtras` gave. */
  add(matrix: AffineTransform, imageWord: number, color: number): void {
    const at = this.append(color);
    const { f32 } = this;
    f32[at + QUAD_A] = matrix.a;
    f32[at + QUAD_B] = matrix.b;
    f32[at + QUAD_C] = matrix.c;
    f32[at + QUAD_D] = matrix.d;
    f32[at + QUAD_TX] = matrix.tx;
    f32[at + QUAD_TY] = matrix.ty;
    this.i32[at + QUAD_PICTURE] = imageWord;
  }

  /**
   * Call it just before adding a command, which then has the list's clip. Returns flags for that command.
   * @param values - Four numbers for the sampler, which are stored as f32s.
   */
  addExtras(flash: number, sampler = 0, values: Rect = window): number {
    const { clip } = this;
    if (!flash && !sampler && clip === NO_CLIP) return 0;
    const at = this.append(0);
    this.i32[at + layout.EXTRA_FLASH / 4] = flash;
    this.i32[at + layout.EXTRA_CLIP / 4] = clip === NO_CLIP ? 0 : (at - clip) * 4;
    this.i32[at + layout.EXTRA_SAMPLER / 4] = sampler;
    const { f32 } = this;
    const first = at + layout.EXTRA_VALUES / 4;
    f32[first] = values.x;
    f32[first + 1] = values.y;
    f32[first + 2] = values.width;
    f32[first + 3] = values.height;
    return layout.HAS_EXTRAS;
  }

  /** Narrows the list's clip to a box, and to a mask unless that is 0. */
  addClip({ x, y, width, height }: Rect, mask: Address): void {
    const { clip: outer } = this;
    const at = (this.clip = this.append(0));
    const { i32, f32 } = this;
    f32[at] = x;
    f32[at + 1] = y;
    f32[at + 2] = x + width;
    f32[at + 3] = y + height;
    for (let side = 0; side < 2 && outer !== NO_CLIP; side++) {
      f32[at + side] = Math.max(f32[at + side]!, f32[outer + side]!);
      f32[at + side + 2] = Math.min(f32[at + side + 2]!, f32[outer + side + 2]!);
    }
    i32[at + layout.CLIP_MASK / 4] = mask;
    i32[at + layout.CLIP_OUTER / 4] = outer === NO_CLIP ? 0 : (at - outer) * 4;
  }

  /** The image word for a picture in any case, after adding the extras that it needs. 0 if there is no image. */
  private prepare(whole: Picture, halvings: number, flash: number, { pixelArt }: Frame): number {
    const picture = isSmoothed(whole.texture, pixelArt) ? shrunk(whole, halvings) : whole;
    const image = imageWordOf(picture, pixelArt);
    if (!image) {
      shareUnreadability(picture.texture, whole.texture);
      this.refused = whole;
      return 0;
    }
    if (picture.onTexels) return image | this.addExtras(flash);
    const across = texelsIn(picture.x, picture.width);
    const down = texelsIn(picture.y, picture.height);
    window.x = (picture.x % 1) / across;
    window.y = (picture.y % 1) / down;
    window.width = picture.width / across;
    window.height = picture.height / down;
    return image | this.addExtras(flash, layout.WINDOWED);
  }

  /** Records, quads and commands all start with the same six floats. */
  private addCopy(from: Int32Array, first: number, imageWord: number, color: number): void {
    const at = this.append(color);
    const { i32 } = this;
    i32[at] = from[first]!;
    i32[at + 1] = from[first + 1]!;
    i32[at + 2] = from[first + 2]!;
    i32[at + 3] = from[first + 3]!;
    i32[at + 4] = from[first + 4]!;
    i32[at + 5] = from[first + 5]!;
    i32[at + QUAD_PICTURE] = imageWord;
  }

  /** Returns the first word of a new entry. */
  private append(color: number): number {
    const at = this.words;
    if (!this.isOpen) noteLists(1);
    this.isOpen = true;
    if (at === this.i32.length) this.resize(at * 2 + 64 * QUAD_WORDS);
    this.words += QUAD_WORDS;
    this.i32[at + QUAD_COLOR] = color;
    return at;
  }

  private resize(words: number): void {
    const resized = new Int32Array(words);
    if (words) resized.set(this.i32);
    this.i32 = resized;
    this.f32 = new Float32Array(resized.buffer);
  }

  /** Narrows the last command's matrix from the content box to the part that has pixels. */
  private applyTrim({ x, y, width, height }: Rect): void {
    const { f32 } = this;
    const at = this.words - QUAD_WORDS;
    for (let axis = at; axis < at + 2; axis++) {
      const across = f32[axis + QUAD_A]!;
      const down = f32[axis + QUAD_C]!;
      f32[axis + QUAD_TX]! += across * x + down * y;
      f32[axis + QUAD_A] = across * width;
      f32[axis + QUAD_C] = down * height;
    }
  }
}

/** Adds the quad of a tiling. False if its image cannot be had. */
export function addTiled(
  { picture, frame, repeats, window: shown, matrix }: TiledQuad,
  at: Placement,
  list: Commands,
): boolean {
  // The canvas's patterns are on the same shelf, under keys that are not negative.
  const image = !obstacleTo(picture) && imageOf(picture, shelfOf(picture), ~repeats, frame, repeats);
  if (!image) return false;
  const flags = layout.FILLED | (isSmoothed(picture.texture, at.pixelArt) ? 0 : layout.SHARP) | at.blend;
  list.add(matrix, image | flags | list.addExtras(0, layout.WINDOWED, shown), at.color);
  return true;
}
