// Game time for what moves once a frame, and not once a step.
import { FRACTION } from '../fraction.js';
import type { Node } from '../scene/node.js';

export class Stopwatch {
  /** The stage's time at the last lap. */
  last = FRACTION;

  /** The seconds of a node's own time until the stage's was `now`. It waits if it has run ahead. */
  lap(node: Node, now: number): number {
    const seconds = Math.max(now - this.last, 0);
    this.last = Math.max(this.last, now);
    return seconds * speedOf(node);
  }
}

/** How fast a node's time passes, beside its stage's. */
export function speedOf(node: Node): number {
  return node.isPaused() ? 0 : (node.$context!.paceOf(node)?.scale ?? 1);
}
