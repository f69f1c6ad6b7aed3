// Finds the node that a click on the canvas selects.
import type { Node, Point, Stage } from '../index.js';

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
  private stackAt({ x, y }: Point): Node[] {
    const { stage } = this;
    const hits = new Set(stage.getNodesAt(x, y));
    const painted = stage.getDrawnNodes().filter((node, i) => i < stage.drawLimit && hits.has(node));
    return painted.length ? painted.reverse() : [...hits];
  }
}
