// Puts a number's pixels together from kept pictures of its digits, which is several times quicker than painting it.
import type { Pen } from '../draw/content.js';
import type { Placement } from '../draw/placement.js';
import { scratchContext } from '../draw/scratch.js';
import type { Point, Rect } from '../geometry.js';
import * as cache from '../paint/pixel-cache.js';
import { withSheet } from '../vectors/pieces.js';
import { DIGITS } from './ruler.js';

/** A digit starts on one of so many places within a pixel. A canvas tells at most half as many apart. */
const PHASES = 8;
/** Ten digits cost as much to paint as several numbers, so they are kept only for a look that so many have had. */
const WORTH_KEEPING = 8;
/** In pixels, for a digit with its margins. Larger ones are seldom many. */
const LARGEST = 96;

/** A label that is one whole number. */
export interface Numeral {
  readonly text: string;
  /** The left end of its baseline, in the node's space, and how far from there each digit starts. */
  readonly origin: Point;
  readonly starts: readonly number[];
  /** Around any digit's ink, from where it starts. */
  readonly cell: Rect;
  /** All that decides how a digit is painted. */
  readonly look: string;
  /** The outline, if there is one, and then the fill. Each paints a text from (0, 0), with y down. */
  readonly coats: readonly ((pen: Pen, text: string) => void)[];
}

/** One coat of one digit, trimmed to its ink. It is measured from the pixel in which the digit starts. */
interface Glyph extends Rect {
  readonly texels: Int32Array;
}

class DigitPictures extends cache.Entry {
  uses = 0;
  /** By phase, coat and digit. */
  readonly glyphs: (Glyph[][] | undefined)[] = [];
}

const shelves = /* @__PURE__ */ new Map<string, cache.Shelf>();

/** The pixels in a box, or undefined if the number is better painted. */
export function composeNumber(numeral: Numeral, at: Placement, box: Rect): ImageData | undefined {
  const { text, origin, starts, cell, coats } = numeral;
  const { a, d } = at;
  if (!at.upright || !(a > 0 && d < 0) || Math.max(cell.width * a, cell.height * -d) > LARGEST) return;
  const shelf = cache.namedShelf(shelves, `${a} ${d} ${numeral.look}`);
  let pictures = cache.find<DigitPictures>(shelf, 0);
  if (!pictures && cache.makeRoom(0)) pictures = cache.keep(shelf, 0, new DigitPictures(), 0);
  if (!pictures || ++pictures.uses <= WORTH_KEEPING) return;

  const pixels = scratchContext()!.createImageData(box.width, box.height);
  const texels = wordsOf(pixels);
  const y = Math.round(at.ty + d * origin.y) - box.y;
  for (let coat = 0; coat < coats.length; coat++) {
    for (let i = 0; i < text.length; i++) {
      const x = at.tx + a * (origin.x + starts[i]) - box.x;
      const phase = Math.floor((x - Math.floor(x)) * PHASES);
      const glyphs = (pictures.glyphs[phase] ??= paintDigits(numeral, at, phase, pictures));
      lay(glyphs[coat][+text[i]], Math.floor(x), y, texels, box);
    }
  }
  return pixels;
}

function paintDigits(
  { cell, coats }: Numeral,
  { a, d }: Placement,
  phase: number,
  owner: DigitPictures,
): Glyph[][] {
  const left = Math.ceil(-cell.x * a);
  const top = Math.ceil((cell.y + cell.height) * -d);
  const width = Math.ceil(cell.width * a) + 2;
  const height = Math.ceil(cell.height * -d) + 1;
  const area = { x: 0, y: 0, width: width * DIGITS.length, height: height * coats.length };
  let sheet!: ImageData;
  withSheet(area, (pen) => {
    pen.textAlign = 'left';
    for (const [row, coat] of coats.entries()) {
      for (const [column, digit] of [...DIGITS].entries()) {
        pen.setTransform(a, 0, 0, -d, column * width + left + phase / PHASES, row * height + top);
        coat(pen, digit);
      }
    }
    sheet = pen.getImageData(0, 0, area.width, area.height);
  });
  const { shelf, bytes } = owner;
  if (shelf) cache.take(owner);
  if (shelf && cache.makeRoom(bytes + sheet.data.length))
    cache.keep(shelf, 0, owner, bytes + sheet.data.length);
  return coats.map((_, row) =>
    Array.from(DIGITS, (_digit, column) => {
      const glyph = cutOut(sheet, { x: column * width, y: row * height, width, height });
      return { ...glyph, x: glyph.x - column * width - left, y: glyph.y - row * height - top };
    }),
  );
}

/** The ink within a box of a sheet. */
function cutOut(sheet: ImageData, box: Rect): Glyph {
  const all = wordsOf(sheet);
  let [left, top, right, bottom] = [sheet.width, sheet.height, 0, 0];
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) {
      if (!(all[y * sheet.width + x] >>> 24)) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  const [width, height] = [Math.max(right - left, 0), Math.max(bottom - top, 0)];
  const texels = new Int32Array(width * height);
  for (let y = 0, from = top * sheet.width + left; y < height; y++, from += sheet.width)
    texels.set(all.subarray(from, from + width), y * width);
  return { x: left, y: top, width, height, texels };
}

function lay(glyph: Glyph, x: number, y: number, texels: Int32Array, { width, height }: Rect): void {
  const left = (x + glyph.x) | 0;
  const top = (y + glyph.y) | 0;
  const firstColumn = Math.max(-left, 0);
  const endColumn = Math.min(glyph.width, width - left);
  for (let row = Math.max(-top, 0), endRow = Math.min(glyph.height, height - top); row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) {
      const texel = glyph.texels[row * glyph.width + column];
      const to = ((top + row) * width + left + column) | 0;
      if (texel >> 24 === -1 || texels[to] === 0) texels[to] = texel;
      else if (texel !== 0) texels[to] = over(texel, texels[to]);
    }
  }
}

/** Neither is premultiplied. */
function over(front: number, back: number): number {
  const near = (front >>> 24) * 255;
  const far = (back >>> 24) * (255 - (front >>> 24));
  const sum = near + far || 1;
  let mixed = ((sum + 127) / 255) << 24;
  for (let shift = 0; shift < 24; shift += 8)
    mixed |= ((((front >> shift) & 255) * near + ((back >> shift) & 255) * far) / sum + 0.5) << shift;
  return mixed;
}

function wordsOf({ data }: ImageData): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}
