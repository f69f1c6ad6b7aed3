import { finite, notNegative, object, reject, type Subject } from './checks.js';
import type { Rect } from './geometry.js';

/** Checks a rectangle whose size is not negative, and returns a copy. */
export function checkArea(subject: Subject, area: Rect, what: string = 'the rectangle'): Rect {
  // A node has the same four numbers, but they are not its box.
  if ('$at' in object(subject, what, area))
    reject(subject, what, 'a rectangle, as from getBoundingBox()', area);
  return {
    x: finite(subject, `${what}'s x`, area.x),
    y: finite(subject, `${what}'s y`, area.y),
    width: notNegative(subject, `${what}'s width`, area.width),
    height: notNegative(subject, `${what}'s height`, area.height),
  };
}
