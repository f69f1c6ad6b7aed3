// Moves a layer with the view, so that it seems to scroll at another speed.
import { newPoint } from '../draw/boxes.js';
import type { Point } from '../geometry.js';
import type { Node } from '../scene/node.js';
import { toPixel } from './placing.js';

export class Parallax {
  /** The share of the view's movement that the layer makes too. */
  readonly drift: Point;
  /** Where the layer would be without it. The game can still move the layer, which moves this. */
  private readonly home = newPoint();
  private readonly shift = { x: 0, y: 0 };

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
