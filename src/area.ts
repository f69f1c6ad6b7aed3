import { finite, notNegative, object, reject, type Subject } from './checks.js';
import type { Rect } from './geometry.js';

/** Checks a rectangle whose size is not negative, and returns a copy. */
export function checkArea(subject: Subject, area: Rect, what: string = 'the rectangle'): Rect {
  // A node has the same four numbers, but they are not its box.
  if ('$at' in object(subject, what, area))
    reject(subject, what, 'a rectangle, as from getBoundingBox()', area);
  const its = what.endsWith('s') ? `${what}'` : `${what}'s`;
  return {
    x: finite(subject, `${its} x`, area.x),
    y: finite(subject, `${its} y`, area.y),
    width: notNegative(subject, `${its} width`, area.width),
    height: notNegative(subject, `${its} height`, area.height),
  };
}
