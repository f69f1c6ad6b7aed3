// A kept picture of a box of one layer, at one level. It is painted a patch at a time, and so is any change to it.
import { newBox } from '../../draw/boxes.js';
import { Picture, type PixelSource } from '../../draw/picture.js';
import { currentStamp, nextStamp } from '../../draw/stamp.js';
import type { Rect } from '../../geometry.js';
import * as cache from '../../paint/pixel-cache.js';
import { createPixels } from '../../paint/reading.js';
import { PATCH, type Level } from './level.js';
import { work } from './pace.js';
import type { Patch } from './patch.js';

/** A patch's mark has this bit while it has to be painted. The others are those of its animated tiles. */
const STALE = 1;

/** Past this many texels in all, a new page takes the place of an idle one. Fresh memory is slow to touch. */
const ROOMY = 6 << 20;

/** The pages in the cache whose pixels are worth taking over. */
const kept = /* @__PURE__ */ new Set<Page>();
const box = /* @__PURE__ */ newBox();

/** It is its own picture's texture. */
export class Page extends cache.Entry implements PixelSource {
  /** The part of it that tiles can reach, in the level's texels. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Both are undefined while it is clear. */
  $pixels: ImageData | undefined = undefined;
  picture: Picture | undefined = undefined;
  readonly live = false;
  readonly smoothing = true;
  readonly $hasLevels: boolean;
  $revision = nextStamp();
  $failedRevision = 0;
  /** Whether all of it has been painted, though perhaps not as it is now. */
  isReady = false;
  staleCount = 0;
  /** The bits of all the animated tiles that it has held. */
  animations = 0;
  /** Stamps of the edits, animations and textures that its marks allow for. */
  editedAt = 0;
  tickedAt = currentStamp();
  readAt = 0;
  /** The round in which it was last finished. */
  finishedIn = 0;
  private isHeldBack = false;
  private readonly left: number;
  private readonly top: number;
  private readonly columns: number;
  private readonly marks: Int32Array;
  /** Where the search for a stale patch goes on from. */
  private next = 0;
  private texels = new Int32Array(0);
  private context: CanvasRenderingContext2D | undefined = undefined;
  private contextRevision = 0;

  constructor({ across, down, isLast }: Level, column: number, row: number) {
    super();
    this.$hasLevels = !isLast;
    this.left = column * across.page;
    this.top = row * down.page;
    this.columns = Math.ceil(across.page / across.patch);
    this.marks = new Int32Array(this.columns * Math.ceil(down.page / down.patch));
  }

  /** Only a canvas's own `drawImage` needs one. */
  get source(): object {
    if (!this.context) {
      this.context = cache.createContext(this.width, this.height);
      this.weighAgain();
    }
    if (this.contextRevision !== this.$revision) this.context.putImageData(this.$pixels!, 0, 0);
    this.contextRevision = this.$revision;
    return this.context.canvas;
  }

  get patchCount(): number {
    return this.marks.length;
  }

  /** In bytes. It counts on having pixels until it is found to be clear. */
  get weight(): number {
    const copies = this.context ? 2 : this.picture || !this.isReady ? 1 : 0;
    return (this.width * this.height * copies + this.marks.length) * 4;
  }

  /** Cuts it to the layer's ink, which can only have grown. */
  fit({ across, down }: Level, ink: Rect): void {
    const { x, y, width, height, texels } = this;
    this.x = Math.max(Math.floor(ink.x * across.scale + 1e-6), this.left) | 0;
    this.y = Math.max(Math.floor(-(ink.y + ink.height) * down.scale + 1e-6), this.top) | 0;
    const right = Math.min(Math.ceil((ink.x + ink.width) * across.scale - 1e-6), this.left + across.page);
    const bottom = Math.min(Math.ceil(-ink.y * down.scale - 1e-6), this.top + down.page);
    this.width = Math.max(right - this.x, 0) | 0;
    this.height = Math.max(bottom - this.y, 0) | 0;
    if (!this.picture || (this.width === width && this.height === height)) return;
    this.allocate();
    for (let row = 0; row < height; row++)
      this.texels.set(
        texels.subarray(row * width, (row + 1) * width),
        (y - this.y + row) * this.width + x - this.x,
      );
  }

  /** Marks the patches that a box of the layer's space reaches. */
  spoil({ across, down }: Level, { x, y, width, height }: Rect): void {
    const { columns, marks } = this;
    const firstColumn = Math.max(Math.floor((x * across.scale - this.left) / across.patch), 0);
    const endColumn = Math.min(Math.ceil(((x + width) * across.scale - this.left) / across.patch), columns);
    const firstRow = Math.max(Math.floor((-(y + height) * down.scale - this.top) / down.patch), 0);
    const endRow = Math.min(Math.ceil((-y * down.scale - this.top) / down.patch), marks.length / columns);
    for (let row = firstRow; row < endRow; row++)
      for (let column = firstColumn; column < endColumn; column++) this.markStale(row * columns + column);
  }

  /** Marks the patches that hold any of some animated tiles. */
  spoilAnimated(bits: number): void {
    if (bits & this.animations)
      for (let i = 0; i < this.marks.length; i++) if (this.marks[i] & bits) this.markStale(i);
  }

  /** Gives the box of each such patch, in the layer's space. */
  findAnimated(level: Level, bits: number, patch: Patch, damage: (box: Rect) => void): void {
    if (!(bits & this.animations)) return;
    for (let i = 0; i < this.marks.length; i++)
      if (this.marks[i] & bits && this.aim(level, patch, i)) damage(boxOf(level, patch));
  }

  /** Sets a patch to the next that is stale. False if that lies outside the ink. */
  aimAtStale(level: Level, patch: Patch): boolean {
    const { marks } = this;
    while (!(marks[this.next] & STALE)) this.next = (this.next + 1) % marks.length;
    patch.hasTiles = false;
    patch.animations = 0;
    return this.aim(level, patch, this.next);
  }

  /** Takes that patch, once it is painted. */
  store(level: Level, patch: Patch): void {
    this.marks[this.next] = patch.animations;
    this.animations |= patch.animations;
    this.staleCount--;
    if (patch.hasTiles && !this.picture) this.allocate();
    if (this.picture && patch.width > 0 && patch.height > 0 && (patch.hasTiles || this.isReady))
      patch.store(level, this.texels, (patch.y - this.y) * this.width + patch.x - this.x, this.width);
  }

  finish(round: number): void {
    this.isHeldBack = true;
    if (!this.isReady || !this.animations) this.publish();
    this.isReady = true;
    this.finishedIn = round;
    work.done += this.texels.length;
    this.weighAgain();
  }

  /** Has back ends take its pixels again, if it has finished new ones. */
  publish(): void {
    if (this.isHeldBack) this.$revision = nextStamp();
    this.isHeldBack = false;
  }

  override release(): void {
    kept.delete(this);
    if (this.picture) cache.clearShelf(cache.shelfOfPicture(this.picture));
  }

  private markStale(index: number): void {
    if (!(this.marks[index] & STALE)) this.staleCount++;
    this.marks[index] |= STALE;
  }

  private aim({ across, down }: Level, patch: Patch, index: number): boolean {
    const left = this.left + (index % this.columns) * across.patch;
    const top = this.top + ((index / this.columns) | 0) * down.patch;
    patch.x = Math.max(left, this.x);
    patch.y = Math.max(top, this.y);
    patch.width = Math.min(left + across.patch, this.x + this.width) - patch.x;
    patch.height = Math.min(top + down.patch, this.y + this.height) - patch.y;
    return patch.width > 0 && patch.height > 0;
  }

  private allocate(): void {
    const { width, height } = this;
    this.release();
    const old = evictOne();
    const fits = old?.width === width && old.height === height;
    this.$pixels = fits ? old.$pixels! : createPixels(width, height);
    const { buffer, byteOffset } = this.$pixels.data;
    this.texels = new Int32Array(buffer as ArrayBuffer, byteOffset, width * height).fill(0);
    this.picture = new Picture(this, { x: 0, y: 0, width, height });
    this.picture.copies = new cache.Shelf();
    this.context = fits ? old.context : undefined;
    this.contextRevision = 0;
    if (this.shelf && width * height > PATCH * PATCH) kept.add(this);
    this.weighAgain();
  }

  /** If it has outgrown the cache it leaves it, and lasts only for this frame. */
  private weighAgain(): void {
    const { shelf, key, weight } = this;
    if (!shelf || weight === this.bytes) return;
    cache.take(this);
    if (cache.makeRoom(weight)) cache.keep(shelf, key, this, weight);
    else kept.delete(this);
  }
}

/** Evicts the page that has been idle longest, if there are many, and returns it. */
function evictOne(): Page | undefined {
  let oldest: Page | undefined;
  let texels = 0;
  for (const page of kept) {
    texels += page.width * page.height;
    if (!oldest || page.lastUse < oldest.lastUse) oldest = page;
  }
  if (texels < ROOMY || !cache.isIdle(oldest!)) return undefined;
  cache.evict(oldest!);
  return oldest;
}

/** A box of a level's texels in the layer's space. It is valid until the next call. */
export function boxOf({ across, down }: Level, texels: Page | Patch): Rect {
  box.x = texels.x / across.scale;
  box.y = -(texels.y + texels.height) / down.scale;
  box.width = texels.width / across.scale;
  box.height = texels.height / down.scale;
  return box;
}
