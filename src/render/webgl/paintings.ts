// A game's own live drawing, which WebGL can only show as a picture. Each node has a canvas, painted in every frame.
import { NORMAL } from '../../draw/blend.js';
import { cutBox, mapBox, newBox, newMatrix, roundOut } from '../../draw/boxes.js';
import type { Painting } from '../../draw/content.js';
import { Picture, type PixelSource } from '../../draw/picture.js';
import { Placement, RGB, WHITE } from '../../draw/placement.js';
import { nextStamp } from '../../draw/stamp.js';
import type { AffineTransform } from '../../geometry.js';
import { roomFor } from '../../paint/layers.js';
import * as cache from '../../paint/pixel-cache.js';

/** A picture, with the matrix that takes the unit square to device pixels, and the colour to multiply it by. */
interface PaintedQuad extends AffineTransform {
  picture: Picture;
  color: number;
}

/** It is its own picture's texture. */
class OwnCanvas extends cache.Entry implements PixelSource {
  readonly context: CanvasRenderingContext2D;
  readonly source: object;
  readonly width: number;
  readonly height: number;
  readonly picture: Picture;
  readonly live = false;
  readonly smoothing = true;
  $revision = 0;
  $failedRevision = 0;
  /** From the node's space to its pixels. */
  readonly at = new Placement();

  constructor(width: number, height: number) {
    super();
    // Its pixels are wanted in main memory, to upload.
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

const box = /* @__PURE__ */ newBox();
const quad = /* @__PURE__ */ newMatrix() as PaintedQuad;

/** The result is reused, and is undefined if nothing is in view. Throws what `paint` throws. */
export function quadOfPainting(content: Painting, at: Placement): PaintedQuad | undefined {
  if (!cutBox(roundOut(mapBox(box, at, at.ink), 1), at.area)) return undefined;
  const { x, y } = box;
  const canvas = canvasFor(cache.shelfOf(content), at);
  const { context, width, height } = canvas;
  const { area } = canvas.at;
  area.x = area.y = 0;
  area.width = width;
  area.height = height;
  const inner = canvas.at.copy(at);
  inner.area = area;
  inner.tx -= x;
  inner.ty -= y;
  inner.color = WHITE;
  inner.blend = NORMAL;
  canvas.$revision = nextStamp();
  context.clearRect(0, 0, width, height);
  context.save();
  try {
    context.setTransform(inner.a, inner.b, inner.c, inner.d, inner.tx, inner.ty);
    context.imageSmoothingEnabled = !at.pixelArt;
    content.paint(context, inner);
  } finally {
    context.restore();
  }
  quad.a = width;
  quad.b = quad.c = 0;
  quad.d = height;
  quad.tx = x;
  quad.ty = y;
  quad.picture = canvas.picture;
  quad.color = at.color | RGB;
  return quad;
}

/** One that `box` fits in. Sizes are rounded up, so that a node that moves or grows a little keeps its canvas. */
function canvasFor(shelf: cache.Shelf, { area }: Placement): OwnCanvas {
  const width = Math.min(roomFor(box.width), area.width);
  const height = Math.min(roomFor(box.height), area.height);
  const key = width * 2 ** 15 + height;
  const kept = cache.find<OwnCanvas>(shelf, key);
  if (kept) return kept;
  const made = new OwnCanvas(width, height);
  return cache.makeRoom(width * height * 4) ? cache.keep(shelf, key, made, width * height * 4) : made;
}
