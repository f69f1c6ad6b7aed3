// Gets a box out of the shapes that it overlaps. A speck at a clear spot in it is grown back to its size, and gives
// way to each edge that it meets. So it never crosses a wall, and the joints between tiles play no part.
import { clamp, type Point, type Rect } from '../geometry.js';
import { otherAxis, SKIN, sweep, type AxisName, type Edge } from './sweep.js';
import { copyOf, type MapShape } from './shapes.js';

const SPECK = SKIN / 2;
const SIZES = { x: 'width', y: 'height' } as const;

/** Where a box belongs. */
export interface Fit extends Point {
  /** The part of it that is then clear: all of it, unless it is wedged in a gap that is too small. */
  clear: Rect;
}

/** Null if the box is clear already, or wholly buried. The edges must cover its own size again on each side. */
export function fitBox(box: Rect, edges: Edge[]): Fit | null {
  const spotAt = (across: number, up: number): Point => ({
    x: box.x + SKIN + (box.width - 2 * SKIN) * across,
    y: box.y + SKIN + (box.height - 2 * SKIN) * up,
  });
  const middle = spotAt(0.5, 0.5);
  const seeds = isBuried(middle, edges)
    ? [0, 0.5, 1]
        .flatMap((x) => [0, 0.5, 1].map((y) => spotAt(x, y)))
        .filter((spot) => !isBuried(spot, edges))
    : [middle];
  let best: Fit | null = null;
  let least = Infinity;
  for (const seed of seeds) {
    // Where they are as short, the way up or down wins, so a box that is sunk in a slope rises.
    for (const first of ['x', 'y'] as const) {
      const fit = { x: box.x, y: box.y, clear: { x: seed.x, y: seed.y, width: SPECK, height: SPECK } };
      grow(fit, box, edges, first);
      grow(fit, box, edges, otherAxis(first));
      const lost = box.width - fit.clear.width + box.height - fit.clear.height;
      const cost = Math.abs(fit.x - box.x) + Math.abs(fit.y - box.y) + 2 * lost;
      if (cost < least - SKIN) [best, least] = [fit, cost];
    }
  }
  return least > SKIN ? best : null;
}

function grow(fit: Fit, box: Rect, edges: Edge[], axis: AxisName): void {
  const { clear } = fit;
  const size = box[SIZES[axis]];
  const [back, on] = [copyOf(clear), copyOf(clear)];
  sweep(back, edges, axis, -size - SKIN);
  sweep(on, edges, axis, size + SKIN);
  const [start, end] = [back[axis], on[axis] + SPECK];
  fit[axis] = clamp(box[axis], Math.min(start, end - size), Math.max(start, end - size));
  clear[axis] = Math.max(fit[axis], start);
  clear[SIZES[axis]] = clamp(end - start, SPECK, size);
}

/** By the crossings of a ray. A line has an edge for each face, so nothing is inside it. */
function isBuried({ x, y }: Point, edges: Edge[]): boolean {
  const around = new Set<MapShape>();
  for (const { from, to, shape } of edges) {
    if (from.y > y === to.y > y || from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y) <= x) continue;
    if (!around.delete(shape)) around.add(shape);
  }
  return around.size > 0;
}
