// Where a painter's box falls among the canvas's pixels.
import type { AffineTransform, Rect, Size } from '../../geometry.js';

/** Whether edges along the axes stay along the same axes. */
export function isUpright({ b, c }: AffineTransform): boolean {
  return b === 0 && c === 0;
}

/** Moves a coordinate to the nearest edge between pixels, on an axis that has this scale and shift. */
export function snap(value: number, scale: number, shift: number): number {
  return (Math.round(value * scale + shift) - shift) / scale;
}

/** The part of a box at the origin that can show on the canvas, with a margin. Null if there is none. */
export function visiblePart(box: Size, { a, b, c, d, tx, ty }: AffineTransform, canvas: Size): Rect | null {
  const determinant = a * d - b * c;
  const [toX, toY] = [canvas.width / 2 - tx, canvas.height / 2 - ty];
  const [across, down] = [canvas.width / 2 + 2, canvas.height / 2 + 2];
  const middleX = (d * toX - c * toY) / determinant;
  const middleY = (a * toY - b * toX) / determinant;
  const reachX = (Math.abs(d) * across + Math.abs(c) * down) / Math.abs(determinant);
  const reachY = (Math.abs(a) * down + Math.abs(b) * across) / Math.abs(determinant);
  const x = Math.max(middleX - reachX, 0);
  const y = Math.max(middleY - reachY, 0);
  const width = Math.min(middleX + reachX, box.width) - x;
  const height = Math.min(middleY + reachY, box.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}
