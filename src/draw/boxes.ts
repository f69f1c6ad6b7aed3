// Boxes and matrices for code that runs in every frame. These write into objects that the caller reuses, and so make no
// garbage. Elsewhere use geometry.ts, which returns new objects. Keep the two apart: a function that has been given
// objects of many shapes makes V8 box the fractions that it reads.
import { FRACTION } from '../fraction.js';
import type { AffineTransform, Point, Rect } from '../geometry.js';

/** A class, because every `{ x, y }` in a page has one shape: if any holds something else, V8 boxes the numbers of all. */
class Spot implements Point {
  x = FRACTION;
  y = FRACTION;
}

export function newPoint(): Point {
  return new Spot();
}

export function newBox(): Rect {
  return { x: FRACTION, y: FRACTION, width: FRACTION, height: FRACTION };
}

export function newMatrix(): AffineTransform {
  return { a: FRACTION, b: FRACTION, c: FRACTION, d: FRACTION, tx: FRACTION, ty: FRACTION };
}

export function copyBox(box: Rect, from: Rect): void {
  box.x = from.x;
  box.y = from.y;
  box.width = from.width;
  box.height = from.height;
}

/** Cuts a box down to its part inside another, and says whether any is left. */
export function cutBox(box: Rect, limit: Rect): boolean {
  const right = Math.min(box.x + box.width, limit.x + limit.width);
  const far = Math.min(box.y + box.height, limit.y + limit.height);
  box.x = Math.max(box.x, limit.x);
  box.y = Math.max(box.y, limit.y);
  box.width = right - box.x;
  box.height = far - box.y;
  return box.width > 0 && box.height > 0;
}

/** Sets `out` to the box of device pixels, not rounded, around a box in the node's space. */
export function mapBox(
  out: Rect,
  { a, b, c, d, tx, ty }: AffineTransform,
  { x, y, width, height }: Rect,
): Rect {
  out.x = tx + a * x + c * y + Math.min(a * width, 0) + Math.min(c * height, 0);
  out.y = ty + b * x + d * y + Math.min(b * width, 0) + Math.min(d * height, 0);
  out.width = Math.abs(a * width) + Math.abs(c * height);
  out.height = Math.abs(b * width) + Math.abs(d * height);
  return out;
}

/** Grows a box to whole pixels, and by a margin of them. */
export function roundOut(box: Rect, margin: number): Rect {
  const right = Math.ceil(box.x + box.width) + margin;
  const bottom = Math.ceil(box.y + box.height) + margin;
  box.x = Math.floor(box.x) - margin;
  box.y = Math.floor(box.y) - margin;
  box.width = right - box.x;
  box.height = bottom - box.y;
  return box;
}
