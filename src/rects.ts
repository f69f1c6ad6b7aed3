// Tests between rectangles, for games. As in cocos2d, edges count as inside.
import { fail, finite, object } from './checks.js';
import type { Point, Rect } from './geometry.js';

/** Whether two rectangles overlap or touch. For nodes, pass `getBoundingBox()` or `getBoundingBoxToWorld()`. */
export function rectIntersectsRect(one: Rect, other: Rect): boolean {
  checkRect('rectIntersectsRect', one);
  checkRect('rectIntersectsRect', other);
  return (
    left(one) <= right(other) &&
    left(other) <= right(one) &&
    bottom(one) <= top(other) &&
    bottom(other) <= top(one)
  );
}

/** Whether all of `inner` is inside `outer`, or on its edge. */
export function rectContainsRect(outer: Rect, inner: Rect): boolean {
  checkRect('rectContainsRect', outer);
  checkRect('rectContainsRect', inner);
  return (
    left(outer) <= left(inner) &&
    right(inner) <= right(outer) &&
    bottom(outer) <= bottom(inner) &&
    top(inner) <= top(outer)
  );
}

/** Whether a point is inside a rectangle, or on its edge. */
export function rectContainsPoint(rect: Rect, point: Point): boolean {
  checkRect('rectContainsPoint', rect);
  const x = finite('rectContainsPoint', "the point's x", point?.x);
  const y = finite('rectContainsPoint', "the point's y", point?.y);
  return left(rect) <= x && x <= right(rect) && bottom(rect) <= y && y <= top(rect);
}

function checkRect(subject: string, rect: Rect): void {
  const { x, y, width, height } = object(subject, 'a rectangle', rect);
  // A node has all four numbers, but its x and y are not a corner and its size is not scaled.
  if ('$at' in rect)
    fail('INVALID_ARGUMENT', subject, 'a node is not a rectangle. Pass its getBoundingBox().');
  if (Number.isFinite(x + y + width + height)) return;
  for (const key of ['x', 'y', 'width', 'height'] as const)
    finite(subject, `a rectangle's ${key}`, rect[key]);
}

// A size may be negative, as when a selection is dragged down or left.

function left({ x, width }: Rect): number {
  return x + Math.min(width, 0);
}

function right({ x, width }: Rect): number {
  return x + Math.max(width, 0);
}

function bottom({ y, height }: Rect): number {
  return y + Math.min(height, 0);
}

function top({ y, height }: Rect): number {
  return y + Math.max(height, 0);
}
