// Finds the node that a click on the canvas selects.
import { explainVisibility, rectContainsPoint, type Node, type Point, type Stage } from '../index.js';
import { hasSize } from './overlay-shapes.js';

/** A point of the stage that the pointer is on. */
export interface Aim extends Point {
  /** Whether the last pick was made here too. */
  again: boolean;
}

/** Picks the frontmost node at a point. Each further pick there takes the next one behind, and then starts over. */
export class Picker {
  /** The nodes picked so far at the last point. */
  private readonly passed = new Set<Node>();
  private readonly stage: Stage;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** What {@link pick} would return. */
  peek(aim: Aim): Node | null {
    const stack = this.stackAt(aim);
    return stack.find((node) => !aim.again || !this.passed.has(node)) ?? stack[0] ?? null;
  }

  pick(aim: Aim): Node | null {
    const node = this.peek(aim);
    if (!aim.again || (node && this.passed.has(node))) this.forget();
    if (node) this.passed.add(node);
    return node;
  }

  forget(): void {
    this.passed.clear();
  }

  /**
   * The painted nodes at a point, front to back, pickable or not. Draws past the scrubber do not count.
   * If none is painted there, it lists the nodes whose boxes hold the point.
   */
  private stackAt(point: Point): Node[] {
    const { stage } = this;
    const hits = stage.getNodesAt(point.x, point.y);
    const isHit = new Set(hits);
    const drawn = new Set(stage.getDrawnNodes().slice(0, stage.drawLimit));
    const painted = [...drawn].flatMap((node) => {
      // The draw list has one item for a cached node and all that it holds.
      if (isOnePicture(node)) return paintersIn(node, point, isHit);
      return isHit.has(node) || isInkAt(node, point) ? node : [];
    });
    const isInFront = (one: Node, other: Node): boolean => stage.explainOrder(one, other).front === one;
    // Hits are in order already, and know which row of a y-sorted layer is at the point.
    const stack = hits.filter((node) => painted.includes(node));
    for (const node of painted.filter((each) => !isHit.has(each))) {
      const behind = stack.findIndex((other) => isInFront(node, other));
      stack.splice(behind < 0 ? stack.length : behind, 0, node);
    }
    return stack.length ? stack : hits;
  }
}

function isOnePicture(node: Node): boolean {
  return node.cached || node.filters.length > 0;
}

function paintersIn(group: Node, point: Point, isHit: Set<Node>): Node[] {
  const shown = [group];
  for (const node of shown) for (const child of node.children) if (child.visible) shown.push(child);
  return shown.filter(
    (node) => (isHit.has(node) || isInkAt(node, point)) && explainVisibility(node).reason !== 'paintsNothing',
  );
}

/** Shapes and particles have no content box to be hit in, so they go by the box around what they paint. */
function isInkAt(node: Node, point: Point): boolean {
  if (hasSize(node) || 'getTileAt' in node) return false;
  const box = node.getBoundingBoxToWorld();
  return hasSize(box) && rectContainsPoint(box, point);
}
