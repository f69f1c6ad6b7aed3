// The pixels of painted vectors. All are painted on one canvas and read back, as a new canvas for each would cost
// several times as much, and the compositor and WebGL want the pixels in any case.
import { Picture, type PixelSource } from '../draw/picture.js';
import type { Rect } from '../geometry.js';
import * as cache from '../paint/pixel-cache.js';

/** Past this many bytes, pieces that are out of use make way for new ones, so a ticking clock never fills the cache. */
const ROOMY = 16 << 20;

/** In the order in which they are looked at for disuse. */
const kept = /* @__PURE__ */ new Set<Piece>();
let bytesKept = 0;

/** A painted box of pixels, which never changes. It is its own picture's texture. */
export class Piece extends cache.Entry implements PixelSource {
  /** Its top left, among the pixels of the whole vector. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Both are undefined if it is clear. */
  $pixels: ImageData | undefined;
  readonly picture: Picture | undefined;
  readonly live = false;
  readonly smoothing = true;
  /** A vector that shrinks is painted again. */
  readonly $hasLevels = true;
  readonly $revision = 1;
  $failedRevision = 0;
  private canvas: object | undefined;

  constructor({ x, y, width, height }: Rect, pixels: ImageData | undefined) {
    super();
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.$pixels = pixels && isPainted(pixels) ? pixels : undefined;
    this.picture = this.$pixels && new Picture(this, { x: 0, y: 0, width, height });
    if (this.picture) this.picture.copies = new cache.Shelf();
  }

  /** Only a canvas's own `drawImage` needs one. */
  get source(): object {
    if (this.canvas) return this.canvas;
    const context = cache.createContext(this.width, this.height);
    context.putImageData(this.$pixels!, 0, 0);
    return (this.canvas = context.canvas);
  }

  /** It stays out of the cache if that is full of what is in use. */
  keepOn(shelf: cache.Shelf, key: number): void {
    const bytes = this.$pixels ? this.width * this.height * 4 : 0;
    dropUnused(bytes);
    if (!cache.makeRoom(bytes)) return;
    cache.keep(shelf, key, this, bytes);
    kept.add(this);
    bytesKept += bytes + cache.OVERHEAD;
  }

  override release(): void {
    // A node that is out of view may go on pointing to it.
    this.$pixels = this.canvas = undefined;
    kept.delete(this);
    bytesKept -= this.bytes + cache.OVERHEAD;
    if (this.picture) cache.clearShelf(cache.shelfOfPicture(this.picture));
  }
}

function isPainted({ data }: ImageData): boolean {
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha]) return true;
  return false;
}

/** Sends a piece in use to the back, and gives up after a few of those. */
function dropUnused(bytes: number): void {
  for (let tries = 0; tries < 3 && kept.size && bytesKept + bytes > ROOMY;) {
    const first = kept.values().next().value!;
    if (cache.isIdle(first)) {
      cache.evict(first);
    } else {
      kept.delete(first);
      kept.add(first);
      tries++;
    }
  }
}

class Sheet extends cache.Entry {
  readonly context: CanvasRenderingContext2D;

  constructor(width: number, height: number) {
    super();
    this.context = cache.createContext(width, height, { willReadFrequently: true });
  }
}

const sheets = /* @__PURE__ */ new cache.Shelf();

/**
 * Lends a canvas that is clear within a box at its top left, and clipped to it. Should `use` throw, as reading a
 * cross-origin image back does, that canvas is never lent again.
 */
export function withSheet({ width, height }: Rect, use: (context: CanvasRenderingContext2D) => void): void {
  const across = Math.ceil(width / 256);
  const down = Math.ceil(height / 256);
  const key = across * 256 + down;
  const sheet = cache.find<Sheet>(sheets, key) ?? new Sheet(across * 256, down * 256);
  // A game's own drawing may paint another vector meanwhile.
  if (sheet.shelf) cache.take(sheet);
  const { context } = sheet;
  context.clearRect(0, 0, width, height);
  context.save();
  context.beginPath();
  context.rect(0, 0, width, height);
  context.clip();
  use(context);
  context.restore();
  const bytes = across * down * 256 * 256 * 4;
  if (!sheets.entries.has(key) && cache.makeRoom(bytes)) cache.keep(sheets, key, sheet, bytes);
}
