// Tinted copies of pictures, kept until they are the least recently used. No pixel is read back, so cross-origin
// images tint like any other. A copy never refers to its texture, so the cache keeps none alive.
import type { Picture } from '../../draw/picture.js';
import { createCanvas } from '../../platform.js';
import type { Texture } from '../../assets/texture.js';

export const MAX_TINT_BYTES = 32 << 20;
export const MAX_TINT_ENTRIES = 1024;

/** Stands for the colour of the copy that has the picture's own colours and no transparency. */
const OPAQUE = -1;
const STALE = -1;

/** What drawImage needs of a picture. */
export type Drawable = Pick<Picture, 'source' | 'x' | 'y' | 'width' | 'height' | 'whole'>;

/** One source's copies, by colour. */
type Shelf = Map<number, Copy[]>;

interface Copy extends Drawable {
  readonly source: HTMLCanvasElement;
  readonly shelf: Shelf;
  readonly rgb: number;
  /** Where the picture is in its texture. */
  readonly left: number;
  readonly top: number;
  revision: number;
  lastUse: number;
}

const shelves = /* @__PURE__ */ new WeakMap<object, Shelf>();
const copies: Copy[] = [];
let bytes = 0;
let clock = 0;

export function tintCacheSize(): { entries: number; bytes: number } {
  return { entries: copies.length, bytes };
}

/** The picture multiplied by a colour, whose low byte is red. Draw it before the next call, which may reuse it. */
export function tintedPicture(picture: Picture, rgb: number): Drawable {
  const copy = copyOf(picture, rgb);
  if (refresh(copy, picture.texture)) repaint(copy, picture);
  return copy;
}

/** Whether the copy must be painted again, which the caller then does. */
function refresh(copy: Copy, texture: Texture): boolean {
  const stale = texture.live || copy.revision !== texture.$revision;
  copy.revision = texture.live ? STALE : texture.$revision;
  return stale;
}

// Multiplying a half-transparent pixel mixes in the tint itself, and leaves a fringe. So an opaque copy is
// multiplied, and the alpha is put back afterwards.
function repaint(copy: Copy, picture: Picture): void {
  const { source } = picture;
  const { rgb } = copy;
  const x = copy.x - picture.x;
  const y = copy.y - picture.y;
  const opaque = copyOf(picture, OPAQUE);
  if (refresh(opaque, picture.texture)) {
    // On black, a pixel is colour × alpha. Dodging that by 1 - alpha divides the alpha out.
    fill(copy, 'copy', '#000');
    draw(copy, 'destination-in', source, x, y);
    fill(copy, 'destination-over', '#fff');
    fill(opaque, 'copy', '#000');
    draw(opaque, 'source-over', source, x, y);
    draw(opaque, 'color-dodge', copy.source, 0, 0);
  }
  fill(copy, 'copy', `rgb(${rgb & 255},${(rgb >> 8) & 255},${(rgb >> 16) & 255})`);
  draw(copy, 'multiply', opaque.source, 0, 0);
  draw(copy, 'destination-in', source, x, y);
}

function fill({ source }: Copy, operation: GlobalCompositeOperation, color: string): void {
  const context = source.getContext('2d')!;
  context.globalCompositeOperation = operation;
  context.fillStyle = color;
  context.fillRect(0, 0, source.width, source.height);
}

function draw(
  copy: Copy,
  operation: GlobalCompositeOperation,
  image: CanvasImageSource,
  x: number,
  y: number,
): void {
  const context = copy.source.getContext('2d')!;
  context.globalCompositeOperation = operation;
  context.drawImage(image, x, y);
}

/** Copies are found by rectangle, as a sprite makes a new picture each time it returns to a frame. */
function copyOf(picture: Picture, rgb: number): Copy {
  const { source, x, y, width, height } = picture;
  let shelf = shelves.get(source);
  if (!shelf) shelves.set(source, (shelf = new Map()));
  const row = shelf.get(rgb);
  for (let i = 0; row && i < row.length; i++) {
    const copy = row[i]!;
    if (copy.left === x && copy.top === y && copy.width === width && copy.height === height) {
      copy.lastUse = ++clock;
      return copy;
    }
  }
  return addCopy(shelf, picture, rgb);
}

function addCopy(shelf: Shelf, { x, y, width, height }: Picture, rgb: number): Copy {
  const across = Math.ceil((x % 1) + width) || 1;
  const down = Math.ceil((y % 1) + height) || 1;
  let source: HTMLCanvasElement | undefined;
  bytes += across * down * 4;
  // The latest copy always stays, since it may be the one being painted.
  while (copies.length >= MAX_TINT_ENTRIES || (bytes > MAX_TINT_BYTES && copies.length > 1)) {
    const oldest = evict();
    // A canvas stays with its texture, as a cross-origin one taints it for good.
    if (oldest.shelf === shelf && oldest.source.width === across && oldest.source.height === down)
      source = oldest.source;
  }
  const copy: Copy = {
    source: source ?? createCanvas(across, down),
    x: x % 1,
    y: y % 1,
    width,
    height,
    whole: width === across && height === down,
    shelf,
    rgb,
    left: x,
    top: y,
    revision: STALE,
    lastUse: ++clock,
  };
  copies.push(copy);
  shelf.set(rgb, [...(shelf.get(rgb) ?? []), copy]);
  return copy;
}

function evict(): Copy {
  const oldest = copies.reduce((a, b) => (a.lastUse < b.lastUse ? a : b));
  const row = oldest.shelf.get(oldest.rgb)!;
  copies.splice(copies.indexOf(oldest), 1);
  row.splice(row.indexOf(oldest), 1);
  if (!row.length) oldest.shelf.delete(oldest.rgb);
  bytes -= oldest.source.width * oldest.source.height * 4;
  return oldest;
}
