// The thumb that shows how far a scroll view has scrolled. A mouse can drag it.
import type { Point } from '../geometry.js';
import { rectContainsPoint } from '../rects.js';
import { Node } from '../scene/node.js';
import { plate, ROUND } from './plain.js';
import type { ScrollAxis } from './scroll-axis.js';
import { addFacePart, nodeOf, type Face } from './skin.js';

const THICKNESS = 6;
const INSET = 3;
const SHORTEST = 24;
const PLAIN_COLOR = { r: 160, g: 172, b: 164, a: 200 };

export class ScrollBar {
  private readonly node: Node;
  private readonly axis: ScrollAxis;
  private readonly upright: boolean;
  /** How far the thumb can move. */
  private travel = 0;

  constructor(view: Node, axis: ScrollAxis, upright: boolean, face: Face | undefined) {
    this.axis = axis;
    this.upright = upright;
    this.node = addFacePart(view, face instanceof Node ? face : nodeOf(face ?? plate(ROUND, PLAIN_COLOR)), 1);
    this.node.pickable = true;
    this.node.setAnchorPoint(0, 0);
  }

  /** The point is in the view's space. */
  isAt(point: Point): boolean {
    return this.node.visible && rectContainsPoint(this.node.getBoundingBox(), point);
  }

  place(width: number, height: number): void {
    const { node, upright } = this;
    const { offset, range } = this.axis;
    node.visible = range > 0;
    if (!range) return;
    const view = upright ? height : width;
    const track = view - 2 * INSET;
    const length = Math.min(Math.max((track * view) / (view + range), SHORTEST), track);
    this.travel = track - length;
    const start = INSET + (this.travel * offset) / range;
    const size = upright ? { width: THICKNESS, height: length } : { width: length, height: THICKNESS };
    // A new size, even an equal one, makes a back end draw the thumb afresh.
    const before = node.getContentSize();
    if (size.width !== before.width || size.height !== before.height) node.setContentSize(size);
    if (upright) node.setPosition(width - INSET - THICKNESS, height - start - length);
    else node.setPosition(start, INSET);
  }

  /** Moves the thumb right or down. */
  drag(right: number, down: number): void {
    const { axis } = this;
    axis.jumpTo(axis.offset + ((this.upright ? down : right) * axis.range) / (this.travel || 1));
  }
}
