// The list of commands (assembly/raster/layout.ts) that a back end gathers before it has them composited.
// It is kept outside the compositor's memory, because painting a vector can run a game's code, and that another stage.
import * as layout from '../../../assembly/layout.js';
import { ADDITIVE, FLASHED } from '../../../assembly/raster/layout.js';
import { heap } from '../../core/instance.js';
import { blendIn, COLOR, flashOf, OPS, RECORD_WORDS, STAMP, STATE } from '../../core/records.js';
import type { Frame } from '../../draw/backend.js';
import { ADD } from '../../draw/blend.js';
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
import { pictureOf } from '../pictures.js';
import { imageWordOf } from './images.js';

export class Commands {
  /** Two views of the same words. Adding may replace them. */
  i32 = new Int32Array(0);
  f32 = new Float32Array(0);
  words = 0;
  /** How many of the commands draw something. */
  count = 0;

  clear(): void {
    this.words = this.count = 0;
  }

  /** Adds sprite records. Returns `end`, or the first that is not a sprite's or whose image cannot be had. */
  addSprites(record: number, end: number, frame: Frame): number {
    this.reserve(((end - record) / RECORD_WORDS) * 2);
    const { i32 } = this;
    const from = heap.i32;
    let at = this.words;
    while (record < end && !(from[record + STATE]! & OPS)) {
      const picture = pictureOf(record, frame);
      if (!picture) {
        record += RECORD_WORDS;
        continue;
      }
      const image = imageWordOf(picture, frame.pixelArt);
      if (!image) break;
      const { stamp, trim } = picture;
      do {
        const state = from[record + STATE]!;
        let flags = blendIn(state) === ADD ? ADDITIVE : 0;
        if (state & layout.FLASHED) {
          i32[at] = flashOf(record);
          i32[at + QUAD_COLOR] = 0;
          at += QUAD_WORDS;
          flags |= FLASHED;
        }
        copyMatrix(i32, at, from, record);
        i32[at + QUAD_PICTURE] = image | flags;
        i32[at + QUAD_COLOR] = from[record + COLOR]!;
        if (trim) this.applyTrim(at, trim);
        this.count++;
        at += QUAD_WORDS;
        record += RECORD_WORDS;
      } while (record < end && from[record + STAMP] === stamp && !(from[record + STATE]! & OPS));
    }
    this.words = at;
    return record;
  }

  /** Adds all of a list, or none of it if an image cannot be had. */
  addQuads(list: QuadList, flags: number, pixelArt: boolean): boolean {
    this.reserve(list.count);
    const { i32 } = this;
    const { i32: from, pictures } = list;
    let at = this.words;
    let shown = -1;
    let image = 0;
    for (let word = 0; word < list.count * QUAD_WORDS; word += QUAD_WORDS, at += QUAD_WORDS) {
      if (from[word + QUAD_PICTURE] !== shown) {
        shown = from[word + QUAD_PICTURE]!;
        image = imageWordOf(pictures[shown]!, pixelArt);
        if (!image) return false;
      }
      copyMatrix(i32, at, from, word);
      i32[at + QUAD_PICTURE] = image | flags;
      i32[at + QUAD_COLOR] = from[word + QUAD_COLOR]!;
    }
    this.words = at;
    this.count += list.count;
    return true;
  }

  add(matrix: AffineTransform, imageWord: number, color: number): void {
    this.reserve(1);
    const { i32, f32, words: at } = this;
    f32[at + QUAD_A] = matrix.a;
    f32[at + QUAD_B] = matrix.b;
    f32[at + QUAD_C] = matrix.c;
    f32[at + QUAD_D] = matrix.d;
    f32[at + QUAD_TX] = matrix.tx;
    f32[at + QUAD_TY] = matrix.ty;
    i32[at + QUAD_PICTURE] = imageWord;
    i32[at + QUAD_COLOR] = color;
    this.words += QUAD_WORDS;
    this.count++;
  }

  private reserve(count: number): void {
    const needed = this.words + count * QUAD_WORDS;
    if (needed <= this.i32.length) return;
    const larger = new Int32Array(needed * 2);
    larger.set(this.i32);
    this.i32 = larger;
    this.f32 = new Float32Array(larger.buffer);
  }

  /** Narrows a command's matrix from the content box to the part that has pixels. */
  private applyTrim(at: number, { x, y, width, height }: Rect): void {
    const { f32 } = this;
    for (let axis = at; axis < at + 2; axis++) {
      const across = f32[axis + QUAD_A]!;
      const down = f32[axis + QUAD_C]!;
      f32[axis + QUAD_TX]! += across * x + down * y;
      f32[axis + QUAD_A] = across * width;
      f32[axis + QUAD_C] = down * height;
    }
  }
}

/** Records, quads and commands all start with the same six floats. */
function copyMatrix(to: Int32Array, at: number, from: Int32Array, first: number): void {
  to[at] = from[first]!;
  to[at + 1] = from[first + 1]!;
  to[at + 2] = from[first + 2]!;
  to[at + 3] = from[first + 3]!;
  to[at + 4] = from[first + 4]!;
  to[at + 5] = from[first + 5]!;
}
