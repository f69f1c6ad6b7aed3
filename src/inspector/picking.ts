// Finds what a person means by a point on the canvas.
import type { Node, Point, Stage } from '../index.js';

/**
 * The frontmost painted node at the point. Unlike a hit test, it looks through nodes that paint nothing or are
 * past the scrubber, and finds layers and nodes that are not pickable. With none painted, it is the frontmost.
 */
export function pickAt(stage: Stage, { x, y }: Point): Node | null {
  const hits = new Set(stage.getNodesAt(x, y));
  const painted = stage.getDrawnNodes().slice(0, stage.drawLimit);
  return painted.findLast((node) => hits.has(node)) ?? [...hits][0] ?? null;
}
