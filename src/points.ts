// Measures between points, for games. A node serves as its position, so compare only nodes that share a space.
import { finite } from './checks.js';
import type { Point } from './geometry.js';

/** The length of the straight line between two points. */
export function distanceBetween(from: Point, to: Point): number {
  const x = to?.x - from?.x;
  const y = to?.y - from?.y;
  if (!Number.isFinite(x + y)) refuse('distanceBetween', from, to);
  return Math.sqrt(x * x + y * y);
}

/**
 * The `rotation` with which art that faces right, standing at `from`, faces `to`: clockwise degrees, above -180 and up
 * to 180. It is 0 for the same point.
 */
export function angleBetween(from: Point, to: Point): number {
  const right = to?.x - from?.x;
  const down = from?.y - to?.y;
  if (!Number.isFinite(right + down)) refuse('angleBetween', from, to);
  // Adding 0 turns -0 into 0.
  return (Math.atan2(down + 0, right + 0) * 180) / Math.PI;
}

function refuse(subject: string, ...points: Point[]): void {
  for (const point of points)
    for (const axis of ['x', 'y'] as const) finite(subject, `each point's ${axis}`, point?.[axis]);
}
