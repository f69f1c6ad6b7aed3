// Pictures copied to canvases of their own: upright, tinted and flashed. A canvas filters across the edge of a source
// rectangle, but never across the edge of an image, so no neighbour in an atlas bleeds into a copy.
// No pixel is read back, so cross-origin images are copied like any other.
import type { Picture, PixelSource } from '../draw/picture.js';
import { RGB } from '../draw/placement.js';
import { NO_STAMP } from '../draw/stamp.js';
import * as cache from './pixel-cache.js';

/** Stands for the colour of the copy that has the picture's own colours and no transparency. */
const OPAQUE = -1;
/** Past this many copies of one picture, a new colour takes over an idle one, as when a tint is animated. */
const MANY_COPIES = 64;

class Copy extends cache.Entry {
  /** The picture starts at the fractions of its x and y. */
  readonly context: CanvasRenderingContext2D;
  readonly canvas: HTMLCanvasElement;
  revision = NO_STAMP;

  constructor(width: number, height: number) {
    super();
    this.context = cache.createContext(width, height);
    this.canvas = this.context.canvas;
  }
}

/** Two canvases for each texture, for copies that find no room. They are not shared, as a cross-origin one taints. */
const spares = /* @__PURE__ */ new WeakMap<PixelSource, { losses: number; copies: Copy[] }>();

/**
 * The picture multiplied by `rgb`, whose low byte is red, and then mixed with `flash` by the amount in its high byte.
 * Draw it before the next call, which may reuse it. Throws if the image cannot be drawn.
 */
export function copyOf(picture: Picture, rgb: number, flash: number = 0): HTMLCanvasElement {
  const { texture } = picture;
  const copy = canvasFor(picture, flash ? rgb + (flash >>> 0) * 2 ** 24 : rgb);
  if (copy.revision === texture.$revision && !texture.live) return copy.canvas;
  copy.revision = NO_STAMP;
  if (rgb === RGB) draw(copy, 'copy', picture);
  else tint(copy, picture, rgb);
  if (flash) fill(copy.context, 'source-atop', flash);
  markFresh(copy, texture);
  return copy.canvas;
}

/** A packed colour as CSS. */
export function cssOf(color: number): string {
  return `rgba(${color & 255},${(color >> 8) & 255},${(color >> 16) & 255},${(color >>> 24) / 255})`;
}

export function fill(
  context: CanvasRenderingContext2D,
  operation: GlobalCompositeOperation,
  color: number,
): void {
  context.globalCompositeOperation = operation;
  context.fillStyle = cssOf(color);
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/** Draws a picture upright at the context's origin, however it was packed. */
export function drawUpright(context: CanvasRenderingContext2D, picture: Picture): void {
  const { x, y, width, height, turn } = picture;
  const source = picture.texture.source as CanvasImageSource;
  if (!turn) return context.drawImage(source, -Math.floor(x), -Math.floor(y));
  context.save();
  context.imageSmoothingEnabled = false;
  context.setTransform(
    0,
    -turn,
    turn,
    0,
    (x % 1) + (turn > 0 ? 0 : width),
    (y % 1) + (turn > 0 ? height : 0),
  );
  try {
    context.drawImage(source, x, y, height, width, 0, 0, height, width);
  } finally {
    context.restore();
  }
}

// Multiplying a half-transparent pixel mixes in the tint itself, and leaves a fringe. So an opaque copy is
// multiplied, and the alpha is put back afterwards.
function tint(copy: Copy, picture: Picture, rgb: number): void {
  const { texture } = picture;
  const opaque = canvasFor(picture, OPAQUE);
  if (opaque.revision !== texture.$revision || texture.live) {
    // On black, a pixel is colour × alpha. Dodging that by 1 - alpha divides the alpha out.
    fill(copy.context, 'copy', ~RGB);
    draw(copy, 'destination-in', picture);
    fill(copy.context, 'destination-over', -1);
    fill(opaque.context, 'copy', ~RGB);
    draw(opaque, 'source-over', picture);
    overlay(opaque, 'color-dodge', copy);
    markFresh(opaque, texture);
  }
  fill(copy.context, 'copy', rgb | ~RGB);
  overlay(copy, 'multiply', opaque);
  draw(copy, 'destination-in', picture);
}

function draw({ context }: Copy, operation: GlobalCompositeOperation, picture: Picture): void {
  context.globalCompositeOperation = operation;
  drawUpright(context, picture);
}

function overlay({ context }: Copy, operation: GlobalCompositeOperation, other: Copy): void {
  context.globalCompositeOperation = operation;
  context.drawImage(other.canvas, 0, 0);
}

/** Notes which revision a copy shows. One outside the cache, or of a live texture, is never up to date. */
function markFresh(copy: Copy, texture: PixelSource): void {
  copy.revision = copy.shelf && !texture.live ? texture.$revision : NO_STAMP;
}

function canvasFor(picture: Picture, key: number): Copy {
  const shelf = cache.shelfOfPicture(picture);
  return cache.find<Copy>(shelf, key) ?? addCopy(shelf, picture, key);
}

function addCopy(shelf: cache.Shelf, { texture, x, y, width, height }: Picture, key: number): Copy {
  const across = Math.ceil((x % 1) + width) || 1;
  const down = Math.ceil((y % 1) + height) || 1;
  const bytes = across * down * 4;
  const idle = shelf.entries.size * Math.max(bytes >> 16, 1) > MANY_COPIES && takeIdle(shelf);
  if (idle || cache.makeRoom(bytes)) return cache.keep(shelf, key, idle || new Copy(across, down), bytes);

  let own = spares.get(texture);
  if (own?.losses !== cache.losses) spares.set(texture, (own = { losses: cache.losses, copies: [] }));
  const spare = (own.copies[+(key === OPAQUE)] ??= new Copy(across, down));
  if (spare.canvas.width !== across) spare.canvas.width = across;
  if (spare.canvas.height !== down) spare.canvas.height = down;
  return spare;
}

/** Looks only at the first of a shelf's entries, and sends one in use to the back, so that each has its turn. */
function takeIdle({ entries }: cache.Shelf): Copy | undefined {
  for (let tries = 0; tries < 3; tries++) {
    const first = entries.values().next().value!;
    if (first instanceof Copy && cache.isIdle(first)) {
      cache.take(first);
      first.revision = NO_STAMP;
      return first;
    }
    entries.delete(first.key);
    entries.set(first.key, first);
  }
  return undefined;
}
