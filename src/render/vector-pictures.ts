// Vectors as pictures at their scale on screen, for the back ends that can only draw pictures.
// The pixels follow from the vector and its placement alone, so a patch of a frame matches the rest.
import { ADD, NORMAL } from '../draw/blend.js';
import { cutBox, mapBox, newBox, roundOut } from '../draw/boxes.js';
import type { Vector } from '../draw/content.js';
import { Picture, type PixelSource } from '../draw/picture.js';
import { Placement, RGB, WHITE } from '../draw/placement.js';
import { nextStamp } from '../draw/stamp.js';
import { FRACTION } from '../fraction.js';
import type { AffineTransform, Rect } from '../geometry.js';
import * as cache from '../paint/pixel-cache.js';

/** An upright vector is placed to a quarter of a pixel, as a canvas places glyphs, with a picture for each quarter. */
const PHASES = 4;
/** A vector with more pixels than this has one picture, which is painted again when it moves by a fraction. */
const MOST_PHASED_PIXELS = 1 << 17;
/** Of a vector with a longer side, only the part in view is painted, rounded out to a grid so that it can scroll. */
const LONGEST_WHOLE_SIDE = 1024;
const CROP_GRID = 128;
/** The limit of a picture's side, which only a steep skew can reach. */
const LONGEST_SIDE = 8192;

/** A picture, with the matrix that takes the unit square to device pixels, and the colour to multiply it by. */
export interface VectorQuad extends AffineTransform {
  picture: Picture;
  /** What the picture is painted on. */
  context: CanvasRenderingContext2D;
  color: number;
}

/** A canvas with a vector painted on it. It is its picture's texture. */
class Painting extends cache.Entry implements PixelSource {
  readonly context: CanvasRenderingContext2D;
  readonly source: object;
  readonly width: number;
  readonly height: number;
  readonly picture: Picture;
  readonly live = false;
  readonly smoothing = true;
  $revision = nextStamp();
  $failedRevision = 0;
  /** What it was painted for. */
  readonly painted = new Placement();

  constructor(width: number, height: number) {
    super();
    // Its pixels are wanted in main memory, whether to read or to upload.
    this.context = cache.createContext(width, height, { willReadFrequently: true });
    this.source = this.context.canvas;
    this.width = width;
    this.height = height;
    this.picture = new Picture(this, { x: 0, y: 0, width, height });
  }

  override release(): void {
    cache.clearShelf(cache.shelfOfPicture(this.picture));
  }
}

/** From the node's space to the painting's pixels. */
const inner = /* @__PURE__ */ new Placement();
const box = /* @__PURE__ */ newBox();
const view = /* @__PURE__ */ newBox();
const quad = {
  a: FRACTION,
  b: FRACTION,
  c: FRACTION,
  d: FRACTION,
  tx: FRACTION,
  ty: FRACTION,
  color: WHITE,
} as VectorQuad;

/**
 * The result is reused, and is undefined if nothing is in view. Draw it with the blend mode of `at`, and before asking
 * for this vector again, which may paint over the picture and renew its texture's revision. Throws what `paint` throws.
 * @param exact - For the very pixels that painting it in place would give. Any move by a fraction then paints it again.
 */
export function quadOfVector(content: Vector, at: Placement, exact = false): VectorQuad | undefined {
  const onPixels = exact || at.upright;
  inner.copy(at);
  const fadesLater = content.flat || content.fadesAsOne;
  if (fadesLater) inner.color |= ~RGB;
  if (fadesLater || at.blend !== ADD) inner.blend = NORMAL;
  if (onPixels) keepPhase(at, exact);
  else turnUpright(at);

  if (!findBox(at, content.live)) return undefined;
  const isPhased = !exact && at.upright && !content.live && box.width * box.height <= MOST_PHASED_PIXELS;
  const key = isPhased ? (inner.tx * PHASES + inner.ty) * PHASES : 0;
  const originX = onPixels ? Math.floor(at.tx) + box.x : 0;
  const originY = onPixels ? Math.floor(at.ty) + box.y : 0;
  inner.tx -= box.x;
  inner.ty -= box.y;
  const painting = paintingFor(cache.shelfOf(at.owner ?? content), key);
  const { painted, width, height } = painting;
  if (content.live || !isSame(painted, inner)) paint(painting, content);

  // The painting's own placement is read, as painting a CanvasNode may have used this module again.
  quad.a = onPixels ? width : (at.a * width) / painted.a;
  quad.b = onPixels ? 0 : (at.b * width) / painted.a;
  quad.c = onPixels ? 0 : (at.c * height) / painted.d;
  quad.d = onPixels ? height : (at.d * height) / painted.d;
  quad.tx = onPixels ? originX : at.tx - (at.a * painted.tx) / painted.a - (at.c * painted.ty) / painted.d;
  quad.ty = onPixels ? originY : at.ty - (at.b * painted.tx) / painted.a - (at.d * painted.ty) / painted.d;
  quad.picture = painting.picture;
  quad.context = painting.context;
  quad.color = fadesLater ? at.color | RGB : WHITE;
  return quad;
}

function keepPhase({ tx, ty }: Placement, exact: boolean): void {
  inner.tx = tx - Math.floor(tx);
  inner.ty = ty - Math.floor(ty);
  if (exact) return;
  inner.tx = Math.floor(inner.tx * PHASES) / PHASES;
  inner.ty = Math.floor(inner.ty * PHASES) / PHASES;
}

/** A turned vector is painted upright and somewhat larger, in steps of scale, so that one picture serves every angle. */
function turnUpright({ a, b, c, d }: Placement): void {
  inner.a = 2 ** (Math.ceil(Math.log2(a * a + b * b) + 0.5) / 2);
  inner.d = -(2 ** (Math.ceil(Math.log2(c * c + d * d) + 0.5) / 2));
  inner.b = inner.c = inner.tx = inner.ty = 0;
}

/** Sets `box` to the pixels to paint, under the matrix of `inner`. False if there are none. */
function findBox(at: Placement, live: boolean): boolean {
  roundOut(mapBox(box, inner, at.ink), 1);
  if (Math.max(box.width, box.height) <= LONGEST_WHOLE_SIDE) return true;
  roundOut(mapBox(view, inner, at.view), 0);
  if (!live) roundToGrid(view);
  if (!cutBox(box, view)) return false;
  box.width = Math.min(box.width, LONGEST_SIDE);
  box.height = Math.min(box.height, LONGEST_SIDE);
  return true;
}

function roundToGrid(area: Rect): void {
  const { x, y, width, height } = area;
  area.x = Math.floor(x / CROP_GRID) * CROP_GRID;
  area.y = Math.floor(y / CROP_GRID) * CROP_GRID;
  area.width = (Math.ceil(width / CROP_GRID) + 1) * CROP_GRID;
  area.height = (Math.ceil(height / CROP_GRID) + 1) * CROP_GRID;
}

/** One that `box` fits in. Sizes are rounded up, so that a vector that changes a little keeps its canvas. */
function paintingFor(shelf: cache.Shelf, key: number): Painting {
  const width = Math.ceil(box.width / 8) * 8;
  const height = Math.ceil(box.height / 4) * 4;
  const kept = cache.find<Painting>(shelf, key);
  if (kept && isSnug(kept.width - width) && isSnug(kept.height - height)) return kept;
  if (kept) cache.evict(kept);
  const made = new Painting(width, height);
  const bytes = width * height * 4;
  return cache.makeRoom(bytes) ? cache.keep(shelf, key, made, bytes) : made;
}

function isSnug(spare: number): boolean {
  return spare >= 0 && spare <= 16;
}

function isSame(one: Placement, other: Placement): boolean {
  return (
    one.stamp === other.stamp &&
    one.color === other.color &&
    one.blend === other.blend &&
    one.pixelArt === other.pixelArt &&
    one.a === other.a &&
    one.b === other.b &&
    one.c === other.c &&
    one.d === other.d &&
    one.tx === other.tx &&
    one.ty === other.ty &&
    one.width === other.width &&
    one.height === other.height
  );
}

function paint(painting: Painting, content: Vector): void {
  const { context, painted: at, width, height } = painting;
  const { area } = at;
  at.copy(inner).area = area;
  area.x = area.y = 0;
  area.width = width;
  area.height = height;
  painting.$revision = nextStamp();
  context.clearRect(0, 0, width, height);
  context.save();
  try {
    context.setTransform(at.a, at.b, at.c, at.d, at.tx, at.ty);
    context.globalAlpha = (at.color >>> 24) / 255;
    context.imageSmoothingEnabled = !at.pixelArt;
    if (at.blend === ADD) context.globalCompositeOperation = 'lighter';
    content.paint(context, at);
  } finally {
    context.restore();
  }
}
