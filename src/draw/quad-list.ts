// One node's quads in device pixels, trimmed and snapped, which is how a back end gets them.
import * as command from '../../assembly/raster/layout.js';
import { FRACTION } from '../fraction.js';
import type { AffineTransform, Rect } from '../geometry.js';
import { newBox, newMatrix } from './boxes.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type QuadSource, type QuadWriter, type Row } from './content.js';
import { isSmoothed, type Picture } from './picture.js';
import { Placement } from './placement.js';
import { snapEnd, snapStart } from './snap.js';

// A quad is laid out as the compositor's command. These are its words. The matrix takes the unit square, measured
// down from the picture's top left, to device pixels.
export const QUAD_WORDS = command.COMMAND_SIZE / 4;
export const QUAD_A = command.COMMAND_A / 4;
export const QUAD_B = command.COMMAND_B / 4;
export const QUAD_C = command.COMMAND_C / 4;
export const QUAD_D = command.COMMAND_D / 4;
export const QUAD_TX = command.COMMAND_TX / 4;
export const QUAD_TY = command.COMMAND_TY / 4;
/** An index into `pictures`. */
export const QUAD_PICTURE = command.COMMAND_IMAGE / 4;
export const QUAD_COLOR = command.COMMAND_COLOR / 4;

/** As `colorLevels`, it rounds nothing. */
export const EXACT_COLORS = 256;

/** In device pixels: how far inside the content box an edge must lie to count as shared by two quads. */
const INSIDE = 0.01;

const MOST_WORDS_KEPT = 1 << 20;
const NO_WORDS = /* @__PURE__ */ new Int32Array(0);
const NO_FLOATS = /* @__PURE__ */ new Float32Array(0);

export class QuadList implements QuadWriter {
  count = 0;
  /** Two views of the same words. Adding may replace them. */
  i32 = NO_WORDS;
  f32 = NO_FLOATS;
  /** Each picture that the quads show, once. */
  readonly pictures: (Picture | undefined)[] = [];
  colorLevels = EXACT_COLORS;
  /** Whether they came as commands. */
  particles = false;
  /** Its largest array, which the collector may take while it is not in use. */
  private spare: WeakRef<Int32Array<ArrayBuffer>> | undefined;
  private pictureCount = 0;
  private seamless = false;
  /** Whether the quads are seamless, and the node is neither turned nor mirrored. */
  private isSquare = false;
  /** In device pixels: a right or bottom edge from here on is the content box's, and is shared with no other quad. */
  private outerX = FRACTION;
  private outerY = FRACTION;
  private at = new Placement();
  private readonly box = newBox();
  private readonly local = newMatrix();
  /** The quad being added, kept exact until it is snapped. */
  private readonly exact = new Float64Array(6);

  /** Replaces the list. Follow it with `clear`, so that no texture is kept alive. */
  fill(content: QuadSource, at: Placement): this {
    this.clear();
    this.at = at;
    this.seamless = content.seamless;
    this.isSquare = content.seamless && at.upright && at.a > 0 && at.d < 0;
    this.outerX = at.tx + Math.max(at.a * at.width, 0) - INSIDE;
    this.outerY = at.ty + Math.max(at.d * at.height, 0) - INSIDE;
    content.write(this, at);
    return this;
  }

  clear(): void {
    // Not `fill`: when that covers a whole array, V8 makes the array anew.
    for (let i = 0; i < this.pictureCount; i++) this.pictures[i] = undefined;
    this.count = this.pictureCount = 0;
    this.colorLevels = EXACT_COLORS;
    this.particles = false;
    if (this.i32.length <= MOST_WORDS_KEPT) return;
    if (this.spare?.deref() !== this.i32) this.spare = new WeakRef(this.i32);
    this.i32 = NO_WORDS;
    this.f32 = NO_FLOATS;
  }

  add(picture: Picture, box: Rect, flips: number = 0): void {
    const { local } = this;
    const across = flips & FLIP_X ? -box.width : box.width;
    const down = flips & FLIP_Y ? box.height : -box.height;
    const swapped = flips & FLIP_DIAGONAL;
    local.a = swapped ? 0 : across;
    local.b = swapped ? down : 0;
    local.c = swapped ? across : 0;
    local.d = swapped ? 0 : down;
    local.tx = flips & FLIP_X ? box.x + box.width : box.x;
    local.ty = flips & FLIP_Y ? box.y : box.y + box.height;
    this.addMapped(picture, local);
  }

  addMapped(picture: Picture, matrix: AffineTransform): void {
    const { at, exact } = this;
    const { trim } = picture;
    let { a, b, c, d, tx, ty } = matrix;
    if (trim) {
      tx += a * trim.x + c * trim.y;
      ty += b * trim.x + d * trim.y;
      a *= trim.width;
      b *= trim.width;
      c *= trim.height;
      d *= trim.height;
    }
    exact[QUAD_A] = at.a * a + at.c * b;
    exact[QUAD_B] = at.b * a + at.d * b;
    exact[QUAD_C] = at.a * c + at.c * d;
    exact[QUAD_D] = at.b * c + at.d * d;
    exact[QUAD_TX] = at.a * tx + at.c * ty + at.tx;
    exact[QUAD_TY] = at.b * tx + at.d * ty + at.ty;
    if (this.seamless || !isSmoothed(picture.texture, at.pixelArt)) this.snap();

    const quad = this.makeRoom(1);
    for (let i = 0; i < 6; i++) this.f32[quad + i] = exact[i]!;
    this.i32[quad + QUAD_PICTURE] = this.indexOf(picture);
    this.i32[quad + QUAD_COLOR] = at.color;
  }

  addCommands(picture: Picture, words: Int32Array, first: number, count: number, colorLevels: number): void {
    const start = this.makeRoom(count);
    const { i32, f32, exact } = this;
    const end = start + count * QUAD_WORDS;
    // A view to copy from would be garbage, which matters where there are many small emitters.
    if (count > 256) i32.set(words.subarray(first, first + end - start), start);
    else for (let word = start; word < end; word++) i32[word] = words[first++]!;
    this.colorLevels = colorLevels;
    this.particles = true;
    const index = this.indexOf(picture);
    for (let quad = start; quad < end; quad += QUAD_WORDS) i32[quad + QUAD_PICTURE] = index;
    if (isSmoothed(picture.texture, this.at.pixelArt)) return;
    for (let quad = start; quad < end; quad += QUAD_WORDS) {
      for (let i = 0; i < 6; i++) exact[i] = f32[quad + i]!;
      this.snap();
      for (let i = 0; i < 6; i++) f32[quad + i] = exact[i]!;
    }
  }

  addRow(row: Row): number {
    const { $picture: picture, $width: width, $height: height } = row.tiles[row.cells[row.first]!]!;
    const { box } = this;
    box.x = row.x;
    box.y = row.y;
    box.width = width;
    box.height = height;
    if (this.isSquare && !picture.trim && width > 0 && height > 0) return this.addSquareRow(row);
    this.add(picture, box);
    return 1;
  }

  /** What `add` would do for each tile of the size of `box`, in a fraction of the time. A map has thousands in view. */
  private addSquareRow({ cells, first, stride, count, tiles, pitch }: Row): number {
    let quad = this.makeRoom(count);
    const { f32, i32, outerX } = this;
    const { a, d, tx, ty, color } = this.at;
    const { x, y, width, height } = this.box;
    const top = d * (y + height) + ty;
    const bottom = top - d * height;
    const snappedTop = snapStart(top);
    const snappedHeight = (bottom < this.outerY ? snapStart(bottom) : snapEnd(bottom)) - snappedTop;
    let taken = 0;
    for (let cell = first; taken < count; taken++, cell += stride) {
      const index = cells[cell]!;
      if (index === 0) continue;
      if (index < 0 || index >= tiles.length) break;
      const tile = tiles[index]!;
      if (!tile.$isPlain || tile.$width !== width || tile.$height !== height || tile.$picture.trim) break;
      const left = a * (x + taken * pitch) + tx;
      const right = left + a * width;
      const snappedLeft = snapStart(left);
      f32[quad + QUAD_A] = (right < outerX ? snapStart(right) : snapEnd(right)) - snappedLeft;
      f32[quad + QUAD_B] = f32[quad + QUAD_C] = 0;
      f32[quad + QUAD_D] = snappedHeight;
      f32[quad + QUAD_TX] = snappedLeft;
      f32[quad + QUAD_TY] = snappedTop;
      i32[quad + QUAD_PICTURE] = this.indexOf(tile.$picture);
      i32[quad + QUAD_COLOR] = color;
      quad += QUAD_WORDS;
    }
    this.count = quad / QUAD_WORDS;
    return taken;
  }

  /** Lists the picture if it is new. */
  private indexOf(picture: Picture): number {
    const { pictures } = this;
    if (picture.listIndex >= this.pictureCount || pictures[picture.listIndex] !== picture)
      pictures[(picture.listIndex = this.pictureCount++)] = picture;
    return picture.listIndex;
  }

  /** Returns the first word of the new quads. */
  private makeRoom(count: number): number {
    const start = this.count * QUAD_WORDS;
    this.count += count;
    if (this.count * QUAD_WORDS > this.i32.length) {
      const spare = this.spare?.deref();
      const fits = spare && spare.length >= this.count * QUAD_WORDS;
      const larger = fits ? spare : new Int32Array(this.count * QUAD_WORDS * 2);
      larger.set(this.i32);
      this.i32 = larger;
      this.f32 = new Float32Array(larger.buffer);
    }
    return start;
  }

  /** Moves the edges of a quad that lies along the axes to whole pixels. */
  private snap(): void {
    const { exact } = this;
    const upright = !exact[QUAD_B] && !exact[QUAD_C];
    if (!upright && (exact[QUAD_A] || exact[QUAD_D])) return;
    this.snapAxis(QUAD_TX, upright ? QUAD_A : QUAD_C);
    this.snapAxis(QUAD_TY, upright ? QUAD_D : QUAD_B);
  }

  private snapAxis(origin: number, extent: number): void {
    const { exact } = this;
    const length = exact[extent]!;
    const least = exact[origin]! + Math.min(length, 0);
    const most = least + Math.abs(length);
    const start = snapStart(least);
    const end = most < (origin === QUAD_TX ? this.outerX : this.outerY) ? snapStart(most) : snapEnd(most);
    exact[origin] = length < 0 ? end : start;
    exact[extent] = length < 0 ? start - end : end - start;
  }
}
