// The room that one child takes in a layout.
import {
  ANCHOR_X,
  ANCHOR_Y,
  HEIGHT,
  HIDDEN,
  IGNORES_ANCHOR,
  SCALE_X,
  SCALE_Y,
  WIDTH,
} from '../../assembly/layout.js';
import { getNumber, hasFlag } from '../scene/fields.js';
import type { Node } from '../scene/node.js';

export class Cell {
  readonly ignoresScale: boolean;
  /** The child's box, from the child's position. */
  x = NaN;
  y = NaN;
  width = NaN;
  height = NaN;
  isShown = false;
  /** Whether the child has been edited since it was measured. */
  isDoubtful = true;
  /** Whether it is in its layout's list of edited children. */
  isListed = false;
  /** Its size, scaled but not turned, so that a child can spin and move no other. */
  private across = NaN;
  private up = NaN;
  private anchorX = NaN;
  private anchorY = NaN;

  constructor(ignoresScale: boolean) {
    this.ignoresScale = ignoresScale;
  }

  measure(child: Node): void {
    child.$refreshSize();
    this.hasResized(child);
    this.isDoubtful = false;
    if (this.ignoresScale) {
      const byAnchor = hasFlag(child, IGNORES_ANCHOR) ? 0 : 1;
      this.x = -byAnchor * getNumber(child, ANCHOR_X) * (this.width = this.across);
      this.y = -byAnchor * getNumber(child, ANCHOR_Y) * (this.height = this.up);
    } else {
      const { x, y, width, height } = child.getBoundingBox();
      Object.assign(this, { x: x - child.x, y: y - child.y, width, height });
    }
  }

  /** Whether it has been resized, anchored anew, shown or hidden since this was last asked. */
  hasResized(child: Node): boolean {
    const across = getNumber(child, WIDTH) * (this.ignoresScale ? 1 : getNumber(child, SCALE_X));
    const up = getNumber(child, HEIGHT) * (this.ignoresScale ? 1 : getNumber(child, SCALE_Y));
    const isShown = !hasFlag(child, HIDDEN);
    const anchorX = getNumber(child, ANCHOR_X);
    const anchorY = getNumber(child, ANCHOR_Y);
    const changed =
      across !== this.across ||
      up !== this.up ||
      isShown !== this.isShown ||
      anchorX !== this.anchorX ||
      anchorY !== this.anchorY;
    this.anchorX = anchorX;
    this.anchorY = anchorY;
    this.across = across;
    this.up = up;
    this.isShown = isShown;
    return changed;
  }
}
