// Filtered pictures of sprites, found by their recipes. The table is its own, as a Map makes garbage when keys change.
import { Picture, type PixelSource } from '../draw/picture.js';
import { scratchContext } from '../draw/scratch.js';
import { nextStamp, NO_STAMP } from '../draw/stamp.js';
import type { Rect } from '../geometry.js';
import * as cache from '../paint/pixel-cache.js';

/** Room for the most filters, with a matrix each. */
const LONGEST_RECIPE = 512;
const BUCKETS = 1024;
/** The compositor draws a larger picture by the canvas in the frame in which it changes, unless it is new to it. */
const READ_AT_ONCE = 256 * 256;

/** The one being looked for. Its first `lookLength` numbers are the tint and the filters. */
export const recipe = {
  numbers: /* @__PURE__ */ new Float64Array(LONGEST_RECIPE),
  length: 0,
  lookLength: 0,
};
let recipeWords: Int32Array | undefined;
let bucket = 0;
let table: (Baked | null)[];

/** It is its own picture's texture. */
export class Baked extends cache.Entry implements PixelSource {
  /** Its top left, from that of the sprite's own pixels. */
  x = 0;
  y = 0;
  readonly width: number;
  readonly height: number;
  readonly $pixels: ImageData;
  readonly words: Int32Array;
  readonly picture: Picture;
  readonly live = false;
  smoothing = true;
  $revision = 0;
  $failedRevision = NO_STAMP;
  /** The next in its bucket. */
  next: Baked | null = null;
  numbers = new Float64Array(0);
  private bucket = -1;
  private context: CanvasRenderingContext2D | undefined;
  private contextRevision = 0;

  constructor(width: number, height: number) {
    super();
    this.width = width;
    this.height = height;
    this.$pixels = scratchContext()!.createImageData(width, height);
    const { buffer, byteOffset } = this.$pixels.data;
    this.words = new Int32Array(buffer, byteOffset, width * height);
    this.picture = new Picture(this, { x: 0, y: 0, width, height });
    this.picture.copies = new cache.Shelf();
  }

  /** Only a canvas's own `drawImage` needs one. */
  get source(): object {
    this.context ??= cache.createContext(this.width, this.height);
    if (this.contextRevision !== this.$revision) this.context.putImageData(this.$pixels, 0, 0);
    this.contextRevision = this.$revision;
    return this.context.canvas;
  }

  /** Whether the recipe's tint or filters differ from its own, and this frame has not drawn it. */
  get isOutworn(): boolean {
    return this.shelf !== null && cache.isIdle(this, 1) && !matches(this.numbers, recipe.lookLength);
  }

  /** @param hasMargin - Whether the result's edges are clear, so that more room around it would not show. */
  canHold({ width, height }: Rect, hasMargin: boolean): boolean {
    return hasMargin
      ? width <= this.width && height <= this.height
      : width === this.width && height === this.height;
  }

  /** Call it once its words hold the result of the recipe that `findBaked` last missed. */
  renew({ x, y }: Rect, smoothing: boolean): void {
    this.leaveTable();
    if (this.width * this.height > READ_AT_ONCE || smoothing !== this.smoothing) this.release();
    this.x = x | 0;
    this.y = y | 0;
    this.smoothing = smoothing;
    this.$revision = nextStamp();
    if (this.numbers.length !== recipe.length) this.numbers = new Float64Array(recipe.length);
    for (let i = 0; i < recipe.length; i++) this.numbers[i] = recipe.numbers[i]!;
    this.next = table[bucket]!;
    table[(this.bucket = bucket)] = this;
  }

  override release(): void {
    this.leaveTable();
    cache.clearShelf(cache.shelfOfPicture(this.picture));
  }

  private leaveTable(): void {
    if (this.bucket < 0) return;
    let before = table[this.bucket]!;
    if (before === this) table[this.bucket] = this.next;
    else {
      while (before.next !== this) before = before.next!;
      before.next = this.next;
    }
    this.bucket = -1;
    this.next = null;
  }
}

export function findBaked(): Baked | undefined {
  const words = (recipeWords ??= new Int32Array(recipe.numbers.buffer));
  table ??= Array.from({ length: BUCKETS }, () => null);
  let hash = 0;
  for (let i = 0; i < recipe.length * 2; i += 2)
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[i]! ^ words[i + 1]!, 0x2c1b3c6d);
  bucket = (hash >>> 16) % BUCKETS;
  for (let baked = table[bucket]; baked; baked = baked.next)
    if (baked.numbers.length === recipe.length && matches(baked.numbers, recipe.length)) return baked;
  return undefined;
}

function matches(numbers: Float64Array, count: number): boolean {
  for (let i = 0; i < count; i++) if (numbers[i] !== recipe.numbers[i]) return false;
  return true;
}
