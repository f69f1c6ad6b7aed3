// The thumb that shows how far a scroll view has scrolled. A mouse can drag it.
import { Sprite } from '../nodes/sprite.js';
import { Node } from '../scene/node.js';
import type { ScrollAxis } from './scroll-axis.js';
import { addPart, plate, type Face } from './skin.js';

const THICKNESS = 6;
const INSET = 3;
const SHORTEST = 24;

export class ScrollBar {
  readonly node: Node;
  private readonly axis: ScrollAxis;
  private readonly upright: boolean;
  /** How far the thumb can move. */
  private travel = 0;

  constructor(view: Node, axis: ScrollAxis, upright: boolean, face: Face | undefined) {
    const plain = (): Node =>
      plate({ width: 0, height: 0 }, THICKNESS / 2, { r: 160, g: 172, b: 164, a: 200 });
    this.axis = axis;
    this.upright = upright;
    this.node = addPart(view, !face ? plain() : face instanceof Node ? face : new Sprite(face));
    this.node.pickable = true;
    this.node.setAnchorPoint(0, 0);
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
