// Angles here are in radians, anticlockwise from the right.

import type { Point } from 'zelkova2d';

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function ahead(from: Point, angle: number, length: number): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

/** The nearest point that is no further than `radius` from the origin. */
export function within(radius: number, { x, y }: Point): Point {
  const share = Math.min(1, radius / Math.hypot(x, y));
  return { x: x * share, y: y * share };
}
