// The overlay's shapes, as SVG paths in the stage's units.
import type { Node, Rect, Size } from '../index.js';

export function hasSize({ width, height }: Size): boolean {
  return width !== 0 && height !== 0;
}

export function rectPath({ x, y, width, height }: Rect): string {
  return pathOf(x, y, [width, 0, 0, height, -width, 0]);
}

/** Its content box or, if it has none, as a map's layers have not, the box around all that it shows. */
export function boxPath(node: Node): string {
  if (!hasSize(node)) return rectPath(node.getBoundingBoxToWorld());
  const { a, b, c, d, tx, ty } = node.getNodeToWorldTransform();
  const { width, height } = node;
  return pathOf(tx, ty, [a * width, b * width, c * height, d * height, -a * width, -b * width]);
}

/** A box of no size comes out as a dot, and one too far away to have coordinates as nothing. */
function pathOf(x: number, y: number, sides: number[]): string {
  if (![x, y, ...sides].every((value) => Number.isFinite(Math.fround(value)))) return '';
  return `M${x} ${y}l${sides.join(' ')}z`;
}
