import type { Rect } from '../geometry.js';

/** A box that grows to hold whatever is added to it. */
export class Extent {
  left = Infinity;
  bottom = Infinity;
  right = -Infinity;
  top = -Infinity;

  add({ x, y, width, height }: Rect): void {
    this.left = Math.min(this.left, x);
    this.bottom = Math.min(this.bottom, y);
    this.right = Math.max(this.right, x + width);
    this.top = Math.max(this.top, y + height);
  }

  /** Its size is negative while it is empty. */
  toRect(): Rect {
    const { left, bottom, right, top } = this;
    if (left > right) return { x: 0, y: 0, width: -1, height: -1 };
    return { x: left, y: bottom, width: right - left, height: top - bottom };
  }

  holds({ x, y, width, height }: Rect): boolean {
    return x >= this.left && y >= this.bottom && x + width <= this.right && y + height <= this.top;
  }
}
