import { FRACTION } from '../fraction.js';
import type { AffineTransform, Rect } from '../geometry.js';
import { copyBox, newBox } from './boxes.js';

/** White and opaque, as a packed colour. */
export const WHITE = -1;
/** The bits of a packed colour that are not opacity. */
export const RGB = 0xffffff;

/** In device pixels. Antialiasing, filtering and snapping can all reach past an edge. */
const VIEW_MARGIN = 2;

/** Where and how one node is being drawn. The object is reused, so read it during the call and do not keep it. */
export class Placement implements AffineTransform {
  // From the node's space to device pixels, which count down from the top left.
  a = FRACTION;
  b = FRACTION;
  c = FRACTION;
  d = FRACTION;
  tx = FRACTION;
  ty = FRACTION;
  /** The content size. */
  width = FRACTION;
  height = FRACTION;
  /** The displayed colour, with red in the low byte and opacity in the high one. */
  color = WHITE;
  /** A number from blend.ts. */
  blend = 0;
  /** Changes whenever the content does. */
  stamp = 0;
  pixelArt = false;
  /** The node, while its content is drawn, for what is kept about it between frames. */
  owner: object | null = null;
  /** A box in the node's space that holds all that it paints. */
  readonly ink = newBox();
  /** The device pixels being painted, which may be only a patch of the canvas. */
  area = newBox();
  private readonly viewBox = newBox();

  /** Whether edges along the axes stay along the same axes. */
  get upright(): boolean {
    return this.b === 0 && this.c === 0;
  }

  /** A box in the node's space that holds the area. It is worked out on each read. */
  get view(): Rect {
    const { a, b, c, d, area, viewBox: view } = this;
    const determinant = a * d - b * c;
    const across = area.width / 2 + VIEW_MARGIN;
    const down = area.height / 2 + VIEW_MARGIN;
    const toX = area.x + area.width / 2 - this.tx;
    const toY = area.y + area.height / 2 - this.ty;
    view.width = (2 * (Math.abs(d) * across + Math.abs(c) * down)) / Math.abs(determinant);
    view.height = (2 * (Math.abs(a) * down + Math.abs(b) * across)) / Math.abs(determinant);
    view.x = (d * toX - c * toY) / determinant - view.width / 2;
    view.y = (a * toY - b * toX) / determinant - view.height / 2;
    return view;
  }

  /** Field by field, as `Object.assign` would box every fraction. */
  copy(from: Placement): this {
    this.a = from.a;
    this.b = from.b;
    this.c = from.c;
    this.d = from.d;
    this.tx = from.tx;
    this.ty = from.ty;
    this.width = from.width;
    this.height = from.height;
    this.color = from.color;
    this.blend = from.blend;
    this.stamp = from.stamp;
    this.pixelArt = from.pixelArt;
    copyBox(this.ink, from.ink);
    this.area = from.area;
    return this;
  }
}
