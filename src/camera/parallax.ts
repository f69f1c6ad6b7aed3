// Moves a layer with the view, so that it seems to scroll at another speed.
import { newPoint } from '../draw/boxes.js';
import type { Point } from '../geometry.js';
import type { Node } from '../scene/node.js';
import type { StageContext } from '../scene/stage-context.js';
import { toPixel } from './placing.js';

export interface Drifting {
  /** Weakly, so that it can be removed and forgotten. */
  readonly layer: WeakRef<Node>;
  readonly parallax: Parallax;
}

/** A camera or a map, which moves layers for the stage's own view. A `View` moves them again for its own. */
export interface Drifter {
  readonly $drifting: readonly Drifting[];
  /** The node in whose space the middle of a view is measured, and the point at which all layers line up. */
  readonly $space: Node | null;
  readonly $driftOrigin: Point;
}

export const NOT_DRIFTING: readonly never[] = [];

const drifters = /* @__PURE__ */ new WeakMap<StageContext, readonly Drifter[]>();

export function driftersOn(context: StageContext | null): readonly Drifter[] {
  return (context && drifters.get(context)) ?? NOT_DRIFTING;
}

export function setDrifter(context: StageContext, drifter: Drifter, isOnStage: boolean): void {
  const others = driftersOn(context).filter((other) => other !== drifter);
  drifters.set(context, isOnStage ? [...others, drifter] : others);
}

export class Parallax {
  /** The share of the view's movement that the layer makes too. */
  readonly drift: Point;
  /** Where the layer would be without it. The game can still move the layer, which moves this. */
  private readonly home = newPoint();
  /** How far it has been moved from there. */
  readonly shift = { x: 0, y: 0 };

  constructor(drift: Point) {
    this.drift = drift;
  }

  /**
   * @param view - The middle of the view, from the point at which all layers line up.
   * @param density - Device pixels to a unit, to move by whole pixels only, or else 0.
   */
  apply(layer: Node, view: Point, density: number): void {
    this.move(layer, 'x', view, density);
    this.move(layer, 'y', view, density);
  }

  private move(layer: Node, axis: keyof Point, view: Point, density: number): void {
    const { home, shift } = this;
    const now = layer[axis];
    if (now !== home[axis] + shift[axis]) home[axis] = now - shift[axis];
    const exact = view[axis] * this.drift[axis];
    shift[axis] = toPixel(exact, density);
    // Even writing the same value would cost the stage a walk.
    if (now !== home[axis] + shift[axis]) layer[axis] = home[axis] + shift[axis];
  }
}
